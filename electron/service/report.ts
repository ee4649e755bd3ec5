import type { reportMethods } from '#shared/api/report.ts';
import type { DraftExhibit } from '#shared/report/draft.ts';
import { draftStore, listDrafts, loadDraft, newDraft, saveDraft, summaryOf, withExhibits } from './report/drafts.ts';
import type { CoreContext, Handlers } from './types.ts';

const given = <Fields extends object>(fields: Fields): Partial<Fields> =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Partial<Fields>;

/** What a draft held of a forgotten session was its last copy, and must not stay behind in free pages. */
function scrubForgotten({ archive }: CoreContext, dropped: string[]): void {
  if (dropped.some((session) => archive.tombstones.hasSession(session))) archive.durable.scrub();
}

function changeExhibits(context: CoreContext, id: string, change: (exhibits: DraftExhibit[]) => DraftExhibit[]): null {
  const draft = loadDraft(context, id);
  const changed = withExhibits(draft, change(draft.exhibits));
  saveDraft(context, changed);
  scrubForgotten(
    context,
    draft.sessions.filter((session) => !changed.sessions.includes(session)),
  );
  return null;
}

/** Those that `order` does not name, because they were pinned meanwhile, go last. */
function inOrder(exhibits: DraftExhibit[], order: string[]): DraftExhibit[] {
  const place = ({ id }: DraftExhibit): number => (order.includes(id) ? order.indexOf(id) : order.length);
  return exhibits.toSorted((a, b) => place(a) - place(b));
}

// The rules and renderers load when first needed, since every command starts the service.
export const handlers: Handlers<typeof reportMethods, CoreContext> = {
  'report.drafts': (context) => listDrafts(context).map(summaryOf),

  'report.draft': (context, params) => {
    const draft = draftStore(context).get(params.draft);
    if (!draft) return null;
    const exhibits = draft.exhibits.map(({ materials, moments, secrets, ...outline }) => outline);
    return { ...draft, exhibits };
  },

  'report.create': async (context, { session }) => {
    if (session === undefined) return saveDraft(context, newDraft(''));
    const { draftFromFindings } = await import('./report/exhibits.ts');
    const { id } = await context.sessions.refreshOne(session);
    return saveDraft(context, await draftFromFindings(context, [id]));
  },

  'report.update': (context, { draft: id, order = [], ...settings }) => {
    const draft = loadDraft(context, id);
    saveDraft(context, { ...draft, ...given(settings), exhibits: inOrder(draft.exhibits, order) });
    return null;
  },

  'report.delete': (context, { draft }) => {
    const held = draftStore(context).get(draft)?.sessions ?? [];
    draftStore(context).delete(draft);
    scrubForgotten(context, held);
    return null;
  },

  'report.pin': async (context, { pin }) => {
    const { freeze } = await import('./report/exhibits.ts');
    const exhibit = await freeze(context, pin);
    const draft = listDrafts(context)[0] ?? newDraft('');
    draft.title ||= context.sessions.summary(pin.session).title;
    const isNew = draft.exhibits.every(({ id }) => id !== exhibit.id);
    return saveDraft(context, withExhibits(draft, isNew ? [...draft.exhibits, exhibit] : draft.exhibits));
  },

  'report.unpin': (context, { draft, exhibit }) =>
    changeExhibits(context, draft, (exhibits) => exhibits.filter(({ id }) => id !== exhibit)),

  'report.annotate': (context, { draft, exhibit, ...fields }) =>
    changeExhibits(context, draft, (exhibits) =>
      exhibits.map((each) => (each.id === exhibit ? { ...each, ...given(fields) } : each)),
    ),

  'report.preview': async (context, { draft }) => {
    const { previewDraft } = await import('./report/publish.ts');
    return previewDraft(context, loadDraft(context, draft));
  },

  'report.export': async (context, { draft, format }) => {
    const { exportDraft } = await import('./report/publish.ts');
    return exportDraft(context, loadDraft(context, draft), format);
  },

  'report.verify': async (context, { content, seal }) => {
    const { verifyFile } = await import('./report/verify.ts');
    return verifyFile(context, content, seal);
  },
};
