import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useMemo } from 'react';
import { call } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import type { SearchHit } from '#shared/api/search.ts';
import type { Params } from '#shared/api.ts';

interface Search {
  hits: SearchHit[];
  searching: boolean;
  /** Whether part of the archive is still unsearched. */
  more: boolean;
  /** Whether sessions are still being indexed; the search runs again when they are. */
  indexing: boolean;
  error: Error | null;
}

/** Streams pages in until there are `wanted` hits or no more. Empty text searches for nothing. */
export function useSearch(params: Params<'search.page'>, wanted: number): Search {
  const indexing = useApi('sessions.status', {}).data?.phase === 'indexing';
  const { data, error, isFetching, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ['search.page', params, indexing],
    queryFn: ({ pageParam, signal }) => call('search.page', { ...params, cursor: pageParam }, signal),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ cursor }) => cursor,
    enabled: params.text !== '',
    gcTime: 0,
  });
  // Before anything is typed, a search for nothing in particular brings the index into memory.
  useApi('search.page', params.text === '' ? { text: ' warm up', limit: 1 } : null);
  const hits = useMemo(() => data?.pages.flatMap((page) => page.hits) ?? [], [data]);
  const short = hasNextPage && hits.length < wanted && !error;
  useEffect(() => {
    if (short && !isFetching) void fetchNextPage();
  }, [short, isFetching, data, fetchNextPage]);
  return { hits, searching: isFetching || short, more: hasNextPage, indexing, error };
}
