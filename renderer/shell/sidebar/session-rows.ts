import { projectNames } from '#renderer/shell/projects.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';

export type SessionRow = { key: string; project: string } & (
  | { type: 'project'; name: string; count: number; demo: boolean; folded: boolean }
  | { type: 'session'; session: SessionSummary }
  | { type: 'more'; count: number }
);

/** A busy project shows this many of its newest sessions until asked for the rest. */
const NEWEST = 6;

export const sessionMatches = ({ title, project, branch, id }: SessionSummary, filter: string): boolean =>
  id.startsWith(filter) || `${title}\n${project}\n${branch ?? ''}`.toLowerCase().includes(filter.toLowerCase());

interface Shape {
  filter: string;
  folded: readonly string[];
  /** Projects whose older sessions are shown too. */
  whole: readonly string[];
  open: string | null;
}

export function sessionRows(sessions: readonly SessionSummary[], { filter, folded, whole, open }: Shape): SessionRow[] {
  const names = projectNames(sessions);
  const matching = sessions.filter((session) => sessionMatches(session, filter));
  return [...Map.groupBy(matching, ({ project }) => project)].flatMap(([project, members]): SessionRow[] => {
    const isFolded = !filter && folded.includes(project);
    const limit = isFolded
      ? 0
      : filter || whole.includes(project) || members.length <= NEWEST + 1
        ? members.length
        : NEWEST;
    const shown = members.filter(({ id }, position) => position < limit || id === open);
    const hidden = isFolded ? 0 : members.length - shown.length;
    return [
      {
        type: 'project',
        key: `project:${project}`,
        project,
        name: names.get(project) ?? project,
        count: members.length,
        demo: members.some(({ demo }) => demo),
        folded: isFolded,
      },
      ...shown.map((session): SessionRow => ({ type: 'session', key: session.id, project, session })),
      ...(hidden > 0 ? [{ type: 'more', key: `more:${project}`, project, count: hidden } as const] : []),
    ];
  });
}
