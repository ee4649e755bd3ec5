import { randomUUID } from 'node:crypto';
import type { Documents } from '#electron/archive/types.ts';
import type { ServiceContext } from '#electron/service/types.ts';
import type { DraftSummary } from '#shared/api/report.ts';
import type { Draft, DraftExhibit } from '#shared/report/draft.ts';
import { UserError } from '#shared/user-error.ts';

export const draftStore = (context: ServiceContext): Documents<Draft> => context.documents('draft');

export const newDraft = (title: string): Draft => ({
  id: randomUUID().slice(0, 8),
  title,
  updated: 0,
  summary: '',
  conclusion: '',
  redact: true,
  include: [],
  terms: [],
  shown: [],
  sessions: [],
  exhibits: [],
});

export const withExhibits = (draft: Draft, exhibits: DraftExhibit[]): Draft => ({
  ...draft,
  exhibits,
  sessions: [...new Set(exhibits.flatMap(({ sessions, listed = [] }) => [...sessions.map(({ id }) => id), ...listed]))],
});

/** The current one first. */
export const listDrafts = (context: ServiceContext): Draft[] =>
  draftStore(context)
    .list()
    .map(({ value }) => value)
    .sort((a, b) => b.updated - a.updated);

export function loadDraft(context: ServiceContext, id: string): Draft {
  const draft = draftStore(context).get(id);
  if (!draft) throw new UserError(`There is no draft ${id}.`);
  return draft;
}

export const summaryOf = ({ id, title, updated, exhibits }: Draft): DraftSummary => ({
  id,
  title,
  updated,
  pins: exhibits.map((exhibit) => exhibit.id),
});

/** It becomes the current one, even if the clock stands still or has been set back. */
export function saveDraft(context: ServiceContext, draft: Draft): DraftSummary {
  const saved = { ...draft, updated: Math.max(Date.now(), (listDrafts(context)[0]?.updated ?? 0) + 1) };
  draftStore(context).put(draft.id, saved);
  return summaryOf(saved);
}
