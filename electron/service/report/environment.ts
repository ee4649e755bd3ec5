import type { ReportedSession } from '#shared/report/model.ts';
import { recordedSessionId } from '#shared/transcript/recorded-id.ts';
import type { Witness } from './witness.ts';

const distinct = (values: (string | null)[]): string[] => [...new Set(values)].filter((value) => value !== null);

/** What the log says of where and with what a session ran. */
export function loggedEnvironment({ summary, session: { history } }: Witness): ReportedSession {
  const { id, title, cwd, started, ended } = summary;
  const environments = [...new Set(history.events.map(({ environment }) => environment))];
  return {
    id,
    recordedId: (summary.foreign && recordedSessionId(history)) || id,
    title,
    cwd,
    started,
    ended,
    versions: distinct(environments.map(({ version }) => version)),
    models: distinct([...history.responses.values()].map(({ model }) => model)),
    branches: distinct(environments.map(({ branch }) => branch)),
    commit: null,
  };
}

export async function environmentOf(witness: Witness): Promise<ReportedSession> {
  const { commit, commitEvidence } = await witness.context.call('memory.commit', { session: witness.session.id });
  return { ...loggedEnvironment(witness), commit: commit === null ? null : { hash: commit, evidence: commitEvidence } };
}
