import {
  QueryClient,
  skipToken,
  type UseMutationResult,
  type UseQueryResult,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { call } from '#renderer/platform/index.ts';
import type { MethodName, Params, Result } from '#shared/api.ts';
import { toastError } from './toasts.ts';

/** An answer stays good until the service pushes a change; see `pushes.ts`. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

// The benchmark and the tests wait on this.
queryClient.getQueryCache().subscribe(({ type }) => {
  if (type === 'updated' || type === 'removed')
    document.documentElement.toggleAttribute('data-fetching', queryClient.isFetching() > 0);
});

/** Query keys are `[method, params]`. */
export const sessionOfKey = (key: readonly unknown[]): string | undefined =>
  (key[1] as { session?: string } | null | undefined)?.session;

/**
 * Calls a method, and again whenever its answer may have changed. Null `params` wait. While new parameters load,
 * the previous answer for the same session stays, unless `keepPrevious` is false.
 */
export function useApi<Name extends MethodName>(
  name: Name,
  params: Params<Name> | null,
  { keepPrevious = true }: { keepPrevious?: boolean } = {},
): UseQueryResult<Result<Name>> {
  const queryKey = [name, params];
  return useQuery({
    queryKey,
    queryFn: params === null ? skipToken : ({ signal }) => call(name, params, signal),
    placeholderData: (previous, query) =>
      keepPrevious && params !== null && query && sessionOfKey(query.queryKey) === sessionOfKey(queryKey)
        ? previous
        : undefined,
  });
}

/** A method that changes something. A failure is shown as a toast. */
export const useAction = <Name extends MethodName>(
  name: Name,
): UseMutationResult<Result<Name>, unknown, Params<Name>> =>
  useMutation({ mutationFn: (params: Params<Name>) => call(name, params), onError: toastError });
