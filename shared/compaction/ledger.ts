import type { Session } from '#shared/context/types.ts';
import { oncePerEvent } from '#shared/files/once.ts';
import type { SavedDocuments } from '#shared/findings/finding.ts';
import { memoriesSaved } from '#shared/transcript/loss-records.ts';
import { baseName, displayPath } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { violationsOf } from './checks/breaches.ts';
import { type Cut, compactionsOf } from './cuts.ts';
import { DECISIONS, type Decision } from './decisions.ts';
import { type GivenRule, rulesOnBranch } from './instructions.ts';
import { isLater, linkTo } from './links.ts';
import { judge } from './rules/judge.ts';
import { type Reading, readPassages } from './rules/passages.ts';
import {
  assess,
  type InstructionFile,
  isForgotten,
  recordsInstructions,
  restatement,
  survivorOnDisk,
} from './rulings.ts';
import type { Breach, Instruction, Ledger, Ruling } from './types.ts';

/** What the ledger is worked out from. */
interface Grounds {
  session: Session;
  decisions: Decision[];
  /** The main conversation's compactions. */
  cuts: Cut[];
  /** Today's start-up files, where they have to stand in for unrecorded ones. */
  files: readonly InstructionFile[];
  /** Events other than prompts and summaries that may tell the model a rule. */
  briefings: HistoryEvent[];
  memoryWrites: HistoryEvent[];
}

/** The share of a rule's words that makes a memory one about it. */
const ON_THE_SUBJECT = 0.5;

const readingOf = oncePerEvent((history, event): Reading => readPassages(history.text(event)));

function groundsOf(session: Session, saved: SavedDocuments, files: readonly InstructionFile[]): Grounds {
  const decisions = saved<Decision>(DECISIONS).flatMap(({ value }) => (value.session === session.id ? value : []));
  const cuts = compactionsOf(session).filter(({ loss }) => loss.agent === null);
  const events = session.history.events.filter(({ sent, abandoned }) => sent && !abandoned);
  const briefings = events.filter(({ kind }) => kind === 'task' || kind === 'instructions' || kind === 'hook');
  return {
    session,
    decisions,
    cuts,
    files,
    briefings,
    memoryWrites: events.filter(({ kind }) => kind === 'memory-write'),
  };
}

const decisionOn = ({ decisions }: Grounds, { id }: GivenRule): Decision | undefined =>
  decisions.find(({ instruction }) => instruction === id);

const inForce = ({ session: { history } }: Grounds, { given, revoked }: GivenRule, { event }: Cut): boolean =>
  isLater(history, event, given[0]) && !(revoked && revoked.index < event.index);

function ruleOn(grounds: Grounds, cut: Cut, rule: GivenRule): Ruling {
  const ruling = assess(grounds.session, cut, rule);
  const verdict = decisionOn(grounds, rule)?.verdicts?.[cut.loss.id];
  if (verdict)
    return {
      ...ruling,
      verdict,
      overruled: true,
      certain: true,
      reason: `You set this verdict. Text matching said ${ruling.verdict}.`,
    };
  const survivor = isForgotten(ruling) ? survivorOnDisk(rule.quote, grounds.files) : null;
  if (!survivor) return ruling;
  const reason = `The summary dropped it, but today’s ${baseName(survivor.path ?? '')} holds it. The log does not record whether that file held it then.`;
  return { ...ruling, verdict: 'unclear', reason, evidence: 'inferred', certain: false, survivor };
}

/** A summary is written from the one before, so its vague words cannot be what is left of a rule already lost. */
function rulingsOn(grounds: Grounds, rule: GivenRule, cuts: Cut[]): Ruling[] {
  let lostAt: number | null = null;
  return cuts
    .filter((cut) => inForce(grounds, rule, cut))
    .map((cut) => {
      const found = ruleOn(grounds, cut, rule);
      const since = lostAt;
      const isStillLost =
        since !== null &&
        found.verdict === 'weakened' &&
        !found.overruled &&
        !rule.given.some(({ index }) => index > since && index < cut.event.index);
      const ruling: Ruling = isStillLost
        ? { ...found, verdict: 'lost', reason: 'An earlier compaction had dropped it.' }
        : found;
      lostAt = ruling.verdict === 'lost' && !cut.event.abandoned ? cut.event.index : null;
      return ruling;
    });
}

/** Returns the rule's state in the request that made a call. */
function stateFinder(
  { session, cuts, briefings }: Grounds,
  rule: GivenRule,
  rulings: Ruling[],
): (call: HistoryEvent) => Breach['rule'] {
  const { history, replay } = session;
  const holders = [
    ...rule.given,
    ...briefings.filter((event) => restatement(rule.quote, readingOf(history, event)) !== null),
  ];
  return (call) => {
    const request = replay.requestAt(call);
    if (request && holders.some((event) => replay.carries(request, event))) return 'kept';
    if (call.agent !== null) return recordsInstructions(session) ? 'withheld' : 'unclear';
    const cut = cuts.findLast(({ event }) => event.index < call.index && !event.abandoned);
    return rulings.find(({ compaction }) => compaction === cut?.loss.id)?.verdict ?? 'unclear';
  };
}

function memoriesOf(
  { session: { history, replay }, cuts, memoryWrites }: Grounds,
  { quote, given }: GivenRule,
): Instruction['memories'] {
  return memoryWrites.flatMap((event) => {
    const [path] = memoriesSaved(history, event);
    if (!path || !isLater(history, event, given[0])) return [];
    if (judge(quote, readingOf(history, event)).closeness < ON_THE_SUBJECT) return [];
    const said = given.findLast((other) => isLater(history, event, other)) ?? given[0];
    const isCompacted = cuts.some((cut) => isLater(history, event, cut.event) && isLater(history, cut.event, said));
    const request = replay.requestAt(event);
    const hadOriginal = !isCompacted || (request !== undefined && replay.carries(request, said));
    return { ...linkTo(event, baseName(path)), path, from: hadOriginal ? 'original' : 'summary' };
  });
}

function instructionOf(grounds: Grounds, rule: GivenRule, cuts: Cut[]): Instruction {
  const { session } = grounds;
  const { id, quote, given, standing, revoked } = rule;
  const rulings = rulingsOn(grounds, rule, cuts);
  const violations = given[0].abandoned ? [] : violationsOf(session, quote, given, revoked);
  const stateAt = violations.length > 0 ? stateFinder(grounds, rule, rulings) : null;
  return {
    id,
    quote,
    at: linkTo(given[0]),
    standing,
    repeated: given.slice(1).map((event) => linkTo(event)),
    revoked: revoked && linkTo(revoked),
    rulings,
    breaches: violations.map(({ call, ...offence }) => ({
      ...linkTo(call, call.path && displayPath(call.path, session.cwd)),
      ...offence,
      path: call.path ?? null,
      rule: stateAt?.(call) ?? 'unclear',
    })),
    memories: memoriesOf(grounds, rule),
  };
}

/** `todaysFiles` are consulted only where the log does not record the files that were loaded. */
export function ledgerOf(
  session: Session,
  saved: SavedDocuments,
  todaysFiles: readonly InstructionFile[] = [],
): Ledger {
  const grounds = groundsOf(session, saved, todaysFiles.length > 0 && recordsInstructions(session) ? [] : todaysFiles);
  const { cuts, decisions } = grounds;
  const rules = new Map(
    rulesOnBranch(session.history, decisions, null).map((rule) => [
      rule.id,
      { rule, cuts: cuts.filter(({ event }) => !event.abandoned) },
    ]),
  );
  for (const cut of cuts.filter(({ event }) => event.abandoned)) {
    for (const rule of rulesOnBranch(session.history, decisions, cut.event)) {
      const entry = rules.get(rule.id) ?? { rule, cuts: [] };
      rules.set(rule.id, {
        rule: entry.rule,
        cuts: cuts.filter((other) => other === cut || entry.cuts.includes(other)),
      });
    }
  }
  const { dismissed = [], listed = [] } = Object.groupBy(rules.values(), ({ rule }) =>
    decisionOn(grounds, rule)?.dismissed ? 'dismissed' : 'listed',
  );
  return {
    compactions: cuts.map(({ loss }) => loss),
    instructions: listed.map((entry) => instructionOf(grounds, entry.rule, entry.cuts)),
    dismissed: dismissed.map(({ rule: { id, quote } }) => ({ id, quote })),
  };
}

/** The user confirmed it, or both its wording and the summary's leave little doubt. */
export const isSurelyForgotten = ({ standing }: Pick<Instruction, 'standing'>, ruling: Ruling): boolean =>
  isForgotten(ruling) && (ruling.overruled || (ruling.certain && standing !== 'likely'));

/** The rules that are surely missing since the latest compaction, and that none of today's files brings back. */
export function lostAtLatestCompaction(
  session: Session,
  saved: SavedDocuments,
  todaysFiles: readonly InstructionFile[],
): Pick<Instruction, 'id' | 'quote'>[] {
  const grounds = groundsOf(session, saved, todaysFiles);
  const cut = grounds.cuts.findLast(({ event }) => !event.abandoned);
  if (!cut) return [];
  return rulesOnBranch(session.history, grounds.decisions, null)
    .filter(
      (rule) =>
        !rule.revoked &&
        rule.given.every(({ index }) => index < cut.event.index) &&
        !decisionOn(grounds, rule)?.dismissed,
    )
    .filter((rule) => isSurelyForgotten(rule, ruleOn(grounds, cut, rule)))
    .map(({ id, quote }) => ({ id, quote }));
}
