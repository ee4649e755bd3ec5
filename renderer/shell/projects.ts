import type { SessionSummary } from '#shared/api/sessions.ts';
import { canonicalPath } from '#shared/transcript/paths.ts';

/** Stands for all the demo's projects where one project can be chosen. */
export const DEMO = 'demo';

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
