import type { Session } from '#shared/context/types.ts';
import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { baseName } from '#shared/transcript/paths.ts';
import type { Evidence } from '#shared/transcript/types.ts';
import type { Cut } from './cuts.ts';
import type { GivenRule } from './instructions.ts';
import { linkTo } from './links.ts';
import { judge } from './rules/judge.ts';
import { type Reading, readPassages } from './rules/passages.ts';
import type { Ruling, Survivor } from './types.ts';

export interface InstructionFile {
  path: string;
  text: string;
}

/** A text other than the summary in which a rule may live on. */
interface Refuge extends Omit<Survivor, 'text'> {
  reading: Reading;
  evidence: Evidence;
}

/** Whether the log shows the CLAUDE.md files and memory index that were loaded at start-up. */
export const recordsInstructions = ({ history }: Session): boolean =>
  history.events.some(({ name }) => name === 'instructions' || name === 'prompt_snapshot' || name === 'api-request');

function refugesOf({ history }: Session, cut: Cut): Refuge[] {
  const earlier = history.events.slice(0, cut.event.index).filter(({ agent, sent }) => agent === null && sent);
  const holders = [
    ...earlier.filter(cut.keeps),
    ...cut.arrivals.filter(({ kind }) => kind !== 'prompt' && kind !== 'summary'),
  ];
  // Start-up files are attached with the next request, which may not have been made yet.
  const awaited =
    cut.after || holders.some(({ name }) => name === 'instructions')
      ? []
      : earlier.filter(({ name }) => name === 'instructions');
  return [...holders, ...awaited].flatMap((event): Refuge[] => {
    const evidence = awaited.includes(event) ? 'inferred' : 'recorded';
    const refuge = (holder: Survivor['holder'], path: string | null, text: string): Refuge => ({
      holder,
      path,
      at: linkTo(event),
      evidence,
      reading: readPassages(text),
    });
    const files = loadedFiles(history, event).filter(
      ({ path }) => event.kind === 'instructions' || path.endsWith('.md'),
    );
    if (files.length > 0) return files.map(({ path, content }) => refuge('instructions', path, content ?? ''));
    if (event.kind === 'hook') return [refuge('hook', null, history.text(event))];
    const isProse =
      ['prompt', 'reply', 'summary', 'skill', 'memory-write'].includes(event.kind) ||
      event.name === 'plan_file_reference' ||
      (event.call?.kind === 'read' && event.path?.endsWith('.md'));
    return isProse && event.name !== 'skill_listing'
      ? [refuge('message', event.path ?? null, history.text(event))]
      : [];
  });
}

/** Outside the summary only a close restatement counts: these texts are long, and were not written to carry the rule. */
export function restatement(quote: string, reading: Reading): string | null {
  const { verdict, closeness, passage } = judge(quote, reading);
  return verdict === 'kept' && closeness >= 0.5 ? passage : null;
}

const WHERE: Record<Survivor['holder'], string> = {
  message: 'a message that was kept',
  summary: 'the summary',
  instructions: 'an instruction file',
  hook: 'a hook’s context',
  disk: 'an instruction file',
};

type Assessor = (rule: GivenRule) => Omit<Ruling, 'compaction' | 'overruled'>;

function assessor(session: Session, cut: Cut): Assessor {
  const { summary } = cut;
  const reading = summary && readPassages(session.history.text(summary));
  let refuges: Refuge[] | undefined;
  return ({ quote, given }) => {
    const original = given.find((event) => event.index < cut.event.index && cut.keeps(event));
    if (original) {
      const survivor: Survivor = { text: quote, holder: 'message', path: null, at: linkTo(original) };
      return {
        verdict: 'kept',
        reason: 'The message that gave it was kept.',
        evidence: 'recorded',
        certain: true,
        survivor,
      };
    }
    const judged = reading && judge(quote, reading);
    if (judged?.verdict !== 'kept') {
      refuges ??= refugesOf(session, cut);
      for (const { reading: text, evidence, ...place } of refuges) {
        const passage = restatement(quote, text);
        const reason = `It is still in ${place.path ? baseName(place.path) : WHERE[place.holder]}.`;
        if (passage !== null)
          return { verdict: 'kept', reason, evidence, certain: true, survivor: { ...place, text: passage } };
      }
    }
    if (!summary || !judged)
      return {
        verdict: 'unclear',
        reason: 'The summary is not in the log.',
        evidence: 'unverified',
        certain: false,
        survivor: null,
      };
    const { verdict, reason, certain, passage } = judged;
    const survivor: Survivor | null =
      passage === null ? null : { text: passage, holder: 'summary', path: null, at: linkTo(summary) };
    // The words are on record; that a paraphrase means the same, or that none is there, is our reading of them.
    return {
      verdict,
      reason,
      certain,
      survivor,
      evidence: verdict === 'unclear' ? 'unverified' : certain ? 'recorded' : 'inferred',
    };
  };
}

const assessors = new WeakMap<Cut, Assessor>();

/** What a compaction did to a rule, from the log alone. */
export function assess(session: Session, cut: Cut, rule: GivenRule): Ruling {
  const assessRule = assessors.getOrInsertComputed(cut, () => assessor(session, cut));
  return { compaction: cut.loss.id, overruled: false, ...assessRule(rule) };
}

/** Where one of today's files holds a rule, if any does. */
export function survivorOnDisk(quote: string, files: readonly InstructionFile[]): Survivor | null {
  for (const { path, text } of files) {
    const passage = restatement(quote, readPassages(text));
    if (passage !== null) return { text: passage, holder: 'disk', path, at: null };
  }
  return null;
}

export const isForgotten = ({ verdict }: { verdict: string }): boolean => verdict === 'lost' || verdict === 'weakened';
