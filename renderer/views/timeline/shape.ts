import { useMemo } from 'react';
import { create } from 'zustand';
import { useApi } from '#renderer/state/api.ts';
import { useFirstPaint } from '#renderer/state/first-paint.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import { parseKinds } from '#renderer/ui/index.ts';
import { isFiltered, isFolded } from '#shared/timeline/layout.ts';
import type { Place, Row, Shape } from '#shared/timeline/types.ts';

type Folds = Required<Pick<Shape, 'folded' | 'flipped' | 'agents'>>;

const UNFOLDED: Folds = { folded: false, flipped: [], agents: [] };

/** By session. Folds outlive the view, but are no part of the address. */
const useFolds = create<Record<string, Folds>>(() => ({}));

const change = (session: string, update: (folds: Folds) => Partial<Folds>): void =>
  useFolds.setState(({ [session]: folds = UNFOLDED }) => ({ [session]: { ...folds, ...update(folds) } }));

const toggled = <Value>(list: Value[], value: Value): Value[] =>
  list.includes(value) ? list.filter((other) => other !== value) : [...list, value];

export const foldAll = (session: string, folded: boolean): void => change(session, () => ({ folded, flipped: [] }));

const flipTurn = (session: string, turn: number): void =>
  change(session, ({ flipped }) => ({ flipped: toggled(flipped, turn) }));

/** Undefined for a row with nothing under it. */
export function isOpen(row: Row): boolean | undefined {
  if (row.type !== 'event') return row.type === 'fold' ? false : undefined;
  return row.agent ? row.agent.open : row.turn && !row.turn.folded;
}

export function toggleRow(session: string, row: Row): void {
  if (row.type === 'fold') flipTurn(session, row.turn);
  if (row.type !== 'event') return;
  const { agent, turn } = row;
  if (agent) change(session, ({ agents }) => ({ agents: toggled(agents, agent.id) }));
  else if (turn) flipTurn(session, turn.number);
}

export function clearFilters(kinds: string | null = null): void {
  go({ params: { 'timeline.kinds': kinds, 'timeline.file': null, 'timeline.text': null } }, { replace: true });
}

/** Opens whatever hides a place. */
export function uncover(session: string, shape: Shape, { kind, turn, agents }: Place): void {
  if (kind === 'bookkeeping') clearFilters(kind);
  else if (isFiltered(shape)) clearFilters();
  if (isFolded({ folded: shape.folded, flipped: shape.flipped }, turn)) flipTurn(session, turn);
  change(session, (folds) => ({ agents: [...new Set([...folds.agents, ...agents])] }));
}

export function useShape(session: string): Shape {
  const folds = useFolds((all) => all[session] ?? UNFOLDED);
  const [kinds] = useParam('timeline.kinds', '');
  const [file] = useParam('timeline.file', '');
  const [text] = useParam('timeline.text', '');
  const changes = useApi('memory.unrecordedChanges', useFirstPaint(session) ? { session } : null).data;
  const observed = changes?.length ? changes : undefined;
  return useMemo(
    () => ({ ...folds, kinds: parseKinds(kinds), file, text, observed }),
    [folds, kinds, file, text, observed],
  );
}
