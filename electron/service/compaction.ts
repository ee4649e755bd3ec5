import { withLargePatterns } from '#electron/ingest/large-patterns.ts';
import { startupTexts } from '#electron/workspace/instruction-files.ts';
import type { compactionMethods } from '#shared/api/compaction.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { compactionsOf, cutsOf, nearestCut, previewsOf } from '#shared/compaction/cuts.ts';
import { DECISIONS, type Decision } from '#shared/compaction/decisions.ts';
import { instructionFindings } from '#shared/compaction/findings.ts';
import { flowOf } from '#shared/compaction/flow/flow.ts';
import { instructionId } from '#shared/compaction/instructions.ts';
import { squash } from '#shared/compaction/language/text.ts';
import { ledgerOf } from '#shared/compaction/ledger.ts';
import { rescueOf } from '#shared/compaction/rescue.ts';
import { type InstructionFile, recordsInstructions, survivorOnDisk } from '#shared/compaction/rulings.ts';
import type { Instruction, Ledger } from '#shared/compaction/types.ts';
import type { Session } from '#shared/context/types.ts';
import { UserError } from '#shared/user-error.ts';
import type { Handlers, ServiceContext, WorkspaceFindings } from './types.ts';

const MAX_MARKED_CHARS = 1000;

const ledgers = new WeakMap<Session, { inputs: string; ledger: Ledger }>();

const todaysFiles = (context: ServiceContext, summary: SessionSummary): InstructionFile[] =>
  summary.cwd === null ? [] : startupTexts(context.workspace(summary), summary.root, summary.cwd);

function ledgerFor(context: ServiceContext, id: string): Ledger {
  const session = context.sessions.open(id);
  const saved = <Value>(kind: string): { key: string; value: Value }[] => context.documents<Value>(kind).list();
  const needsDisk = compactionsOf(session).length > 0 && !recordsInstructions(session);
  const files = needsDisk ? todaysFiles(context, context.sessions.summary(id)) : [];
  const inputs = JSON.stringify([saved(DECISIONS), files]);
  const known = ledgers.get(session);
  const ledger = known?.inputs === inputs ? known.ledger : withLargePatterns(() => ledgerOf(session, saved, files));
  ledgers.set(session, { inputs, ledger });
  return ledger;
}

function instructionFor(context: ServiceContext, session: string, id: string): Instruction {
  const instruction = ledgerFor(context, session).instructions.find((candidate) => candidate.id === id);
  if (!instruction) throw new UserError(`This session has no instruction with the id ${id}.`);
  return instruction;
}

function decide(
  context: ServiceContext,
  session: string,
  instruction: string,
  change: (decision: Decision) => Partial<Decision>,
): null {
  const decisions = context.documents<Decision>(DECISIONS);
  const key = `${session} ${instruction}`;
  const decision = decisions.get(key) ?? { session, instruction };
  decisions.put(key, { ...decision, ...change(decision) }, session);
  context.sessions.invalidate(session);
  return null;
}

export const handlers: Handlers<typeof compactionMethods> = {
  'compaction.list': ({ sessions }, { session }) => ({
    losses: cutsOf(sessions.open(session)).map(({ loss }) => loss),
    previews: previewsOf(sessions.open(session)),
  }),

  'compaction.nearest': ({ sessions }, { session, at }) => nearestCut(sessions.open(session), at)?.loss.id ?? null,

  'compaction.flow': ({ sessions }, { session, id }) => flowOf(sessions.open(session), id),

  'compaction.ledger': (context, { session }) => ledgerFor(context, session),

  'compaction.mark': (context, { session, event: eventId, quote: selected }) => {
    const { history } = context.sessions.open(session);
    const event = history.event(eventId);
    if (!event) throw new UserError(`This session has no event with the id ${eventId}.`);
    const quote = (selected ?? history.text(event)).trim();
    if (quote.length > MAX_MARKED_CHARS)
      throw new UserError('That is too long for one rule. Select the sentence that states it.');
    // A selection in rendered Markdown lacks the markup, so only the words are compared.
    if (!squash(quote) || !squash(history.text(event)).includes(squash(quote))) {
      throw new UserError('Select words from the text of the event itself.');
    }
    const id = instructionId(event, quote);
    decide(context, session, id, () => ({ mark: { event: eventId, quote }, dismissed: false }));
    return id;
  },

  'compaction.dismiss': (context, { session, instruction, dismissed }) => {
    const isDismissed = ledgerFor(context, session).dismissed.some(({ id }) => id === instruction);
    return decide(
      context,
      session,
      isDismissed ? instruction : instructionFor(context, session, instruction).id,
      () => ({ dismissed }),
    );
  },

  'compaction.overrule': (context, { session, instruction, compaction, verdict }) => {
    if (!instructionFor(context, session, instruction).rulings.some((ruling) => ruling.compaction === compaction)) {
      throw new UserError(`That instruction was not in force at a compaction with the id ${compaction}.`);
    }
    return decide(context, session, instruction, ({ verdicts: { [compaction]: _, ...others } = {} }) => ({
      verdicts: verdict ? { ...others, [compaction]: verdict } : others,
    }));
  },

  'compaction.rescue': (context, { session, instruction }) =>
    rescueOf(instructionFor(context, session, instruction).quote),
};

/** Replaces the stored findings on a dropped rule that one of today's instruction files holds. */
export const workspaceFindings: WorkspaceFindings = async (context, sessions) => {
  const facts = context.sessions.facts('compaction');
  return sessions.flatMap((summary) => {
    const quotes = facts.get(summary.id)?.unconfirmed ?? [];
    const files = quotes.length > 0 ? todaysFiles(context, summary) : [];
    const isHeld = quotes.some((quote) => survivorOnDisk(quote, files));
    return isHeld ? instructionFindings(context.sessions.open(summary.id), ledgerFor(context, summary.id)) : [];
  });
};
