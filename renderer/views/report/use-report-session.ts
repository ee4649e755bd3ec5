import { useAction } from '#renderer/state/api.ts';
import { go } from '#renderer/state/navigation.ts';

/** Makes a draft from a session's findings, and opens it. */
export function useReportSession(session: string): { run(): void; busy: boolean } {
  const create = useAction('report.create');
  const run = (): void => {
    go({ view: 'report', selection: null });
    create.mutate({ session });
  };
  return { run, busy: create.isPending };
}
