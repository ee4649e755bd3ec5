import type { memoryMethods } from '#shared/api/memory.ts';
import { commitAtStart } from './memory/commits.ts';
import { noteHistory, noteOrigins, unrecordedChanges } from './memory/history.ts';
import { loadedInstructions } from './memory/loaded.ts';
import { overview, saveReview } from './memory/overview.ts';
import { regressionTable } from './memory/regress.ts';
import { openRepository } from './memory/repository.ts';
import { planRetirement, retire, undo } from './memory/retire.ts';
import { versionText } from './memory/sightings.ts';
import type { Handlers } from './types.ts';

export { workspaceFindings } from './memory/findings.ts';

export const handlers: Handlers<typeof memoryMethods> = {
  'memory.overview': async (context, target) => overview(await openRepository(context, target, !target.session)),

  async 'memory.history'(context, params) {
    const repository = await openRepository(context, params);
    return noteHistory(repository, repository.note(params.note));
  },

  async 'memory.text'(context, params) {
    const repository = await openRepository(context, params);
    return versionText(repository, repository.note(params.note), params.version);
  },

  'memory.loaded': async (context, { session, request }) =>
    loadedInstructions(await openRepository(context, { session }, false), context.sessions.summary(session), request),

  'memory.origins': async (context, { session, request, text }) =>
    noteOrigins(await openRepository(context, { session }), context.sessions.summary(session), request, text),

  'memory.unrecordedChanges': async (context, { session }) =>
    unrecordedChanges(await openRepository(context, { session }, false), context.sessions.summary(session)),

  'memory.commit': async (context, { session }) =>
    commitAtStart(await openRepository(context, { session }, false), context.sessions.summary(session)),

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
