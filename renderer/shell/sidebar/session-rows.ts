import type { SessionSummary } from '#shared/api/sessions.ts';
import { canonicalPath } from '#shared/transcript/paths.ts';

export type SessionRow = { key: string; project: string } & (
  | { type: 'project'; name: string; count: number; demo: boolean; folded: boolean }
  | { type: 'session'; session: SessionSummary }
  | { type: 'more'; count: number }
);

/** A busy project shows this many of its newest sessions until asked for the rest. */
const NEWEST = 6;

/** Each project's folder name, led by its parent's where two share one. */
export function projectNames(sessions: readonly SessionSummary[]): Map<string, string> {
  const tail = (project: string, depth: number): string =>
    canonicalPath(project).split('/').slice(-depth).join('/') || project || 'No folder';
  const namesakes = Map.groupBy(new Set(sessions.map(({ project }) => project)), (project) => tail(project, 1));
  return new Map(
    [...namesakes.values()].flatMap((projects) =>
      projects.map((project) => [project, tail(project, projects.length > 1 ? 2 : 1)]),
    ),
  );
}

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
