import type { ListedFinding } from '#shared/api/findings.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { useApi } from './api.ts';
import { useRoute } from './navigation.ts';

export const useSessionSummary = (id: string | null): SessionSummary | undefined =>
  useApi('sessions.list', {}).data?.find((session) => session.id === id);

/** The finding that the user opened to get here, so that a view can start on its subject. */
export function useOpenedFinding(session: string): ListedFinding | undefined {
  const id = useRoute((route) => route.params.finding);
  return useApi('findings.list', id ? { session } : null).data?.find((finding) => finding.id === id);
}
