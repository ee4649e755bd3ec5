import type { memoryMethods } from '#shared/api/memory.ts';
import type { NoteOrigin } from '#shared/memory/types.ts';
import { commitAtStart } from './memory/commits.ts';
import { noteHistory, unrecordedChanges } from './memory/history.ts';
import { loadedInstructions } from './memory/loaded.ts';
import { glanceAt, openRepository } from './memory/open.ts';
import { noteOrigins } from './memory/origins.ts';
import { overview, saveReview } from './memory/overview.ts';
import { regressionTable } from './memory/regress.ts';
import type { Repository } from './memory/repository.ts';
import { planRetirement, retire, undo } from './memory/retire.ts';
import { versionText } from './memory/sightings.ts';
import type { Handlers } from './types.ts';

export { workspaceFindings } from './memory/findings.ts';

export const handlers: Handlers<typeof memoryMethods> = {
  'memory.overview': async (context, { session, folder }) =>
    // A window is told when more sessions have been analysed, so it need not wait for them.
    overview(
      await (session && context.sessions.following
        ? glanceAt(context, session)
        : openRepository(context, { session, folder })),
    ),

  async 'memory.history'(context, params) {
    const repository = await openRepository(context, params);
    return noteHistory(repository, repository.note(params.note));
  },

  async 'memory.text'(context, params) {
    const repository = await openRepository(context, params);
    return versionText(repository, repository.note(params.note), params.version);
  },

  'memory.loaded': async (context, { session, request }) =>
    loadedInstructions(await glanceAt(context, session), context.sessions.summary(session), request),

  async 'memory.origins'(context, { session, request, text }) {
    const originsIn = (repository: Repository): Promise<NoteOrigin[]> =>
      noteOrigins(repository, context.sessions.summary(session), request, text);
    const origins = await originsIn(await glanceAt(context, session));
    // Other sessions are read only when there is an author to look for.
    return origins.some(({ author }) => author === null)
      ? originsIn(await openRepository(context, { session }))
      : origins;
  },

  'memory.unrecordedChanges': async (context, { session }) =>
    unrecordedChanges(await glanceAt(context, session), context.sessions.summary(session)),

  'memory.commit': async (context, { session }) =>
    commitAtStart(await glanceAt(context, session), context.sessions.summary(session)),

  async 'memory.review'(context, params) {
    const repository = await openRepository(context, params);
    saveReview(repository, repository.note(params.note), params.review);
    return null;
  },

  'memory.planRetire': async (context, params) => planRetirement(await openRepository(context, params), params),

  'memory.retire': async (context, params) => retire(await openRepository(context, params), params, params.token),

  async 'memory.undo'(context, params) {
    undo(await openRepository(context, params), params.id);
    return null;
  },

  'memory.regress': async (context, params, signal) =>
    regressionTable(await openRepository(context, params), params, signal),
};
