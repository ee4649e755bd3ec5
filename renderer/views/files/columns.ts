import type { FileVersion, Lifeline, Moment } from '#shared/files/results.ts';

/** One step of a lifeline. Steps are spaced evenly, since a file's versions come in bursts. */
export interface Column {
  position: number;
  model?: FileVersion;
  disk?: FileVersion;
  use?: Moment;
}

/** By column: the change came after `after` and by `by`, and the copy stayed old up to `until`. */
interface Hatch {
  after: number;
  by: number;
  until: number;
}

export function columnsOf({ versions, stretches }: Lifeline): { columns: Column[]; hatches: Hatch[] } {
  const uses = stretches.flatMap((stretch) => stretch.uses).sort((a, b) => a.position - b.position);
  const columns: Column[] = [];
  const columnOf = new Map<string | null, number>();
  const addUses = (before: number): void => {
    for (let [use] = uses; use && use.position < before; [use] = uses)
      columns.push({ position: use.position, use: uses.shift() });
  };
  const bounds = new Set(stretches.flatMap((stretch) => Object.values(stretch.bounds)));
  let onDisk: number | null = null;
  for (const version of versions) {
    // The text before an edit is nearly always that after the last one.
    if (version.origin === 'original' && version.revision === onDisk && !bounds.has(version.id)) continue;
    if (version.side === 'disk') onDisk = version.revision;
    addUses(version.position);
    const last = columns.at(-1);
    const partner = version.side === 'model' ? last?.disk : last?.model;
    if (last && !last[version.side] && partner?.event === version.event && partner.origin === version.origin)
      last[version.side] = version;
    else columns.push({ position: version.position, [version.side]: version });
    columnOf.set(version.id, columns.length - 1);
  }
  addUses(Number.POSITIVE_INFINITY);

  // An edit that ran into the change was itself made from the old copy.
  const certainFrom = (by: number): number =>
    columns[by - 1]?.use && ['refusal', 'notice'].includes(columns[by]?.disk?.origin ?? '') ? by - 1.5 : by;
  const hatches = stretches
    .filter(({ duringSession }) => duringSession)
    .map(({ bounds }) => ({
      after: columnOf.get(bounds.after) ?? 0,
      by: certainFrom(columnOf.get(bounds.by) ?? 0),
      until: columnOf.get(bounds.until) ?? columns.length - 0.5,
    }));
  return { columns, hatches };
}
