import { formatCount, formatDuration, plural } from '#shared/format.ts';
import type { Loss } from './breaks.ts';
import { headChanges } from './changes.ts';
import { blockCount, LOOKBACK } from './lookback.ts';
import type { Sign } from './signs.ts';
import { hasExpired, idleTime, outlastsLifetime, pauseBefore, type Step, wasResumed } from './steps.ts';
import { type CacheBreak, type Cause, LIFETIME_LABELS, LIFETIME_MS } from './types.ts';

const HINTS: Partial<Record<Sign, string>> = {
  restart: 'Claude Code was left or upgraded, which often changes the system prompt and tools.',
  resume: 'The session was resumed.',
  'first-tool-load': 'The first deferred tool was loaded, which often changes the tool definitions.',
  'tool-load': 'A deferred tool was loaded.',
  'tool-list': 'The list of tools or MCP servers changed.',
  mode: 'The plan or permission mode changed.',
  'thinking-dropped': 'This model drops earlier thinking at a new prompt.',
  notification: 'A background task reported back.',
  interrupt: 'The previous turn was interrupted.',
  'api-error': 'A request failed and was sent again.',
  date: 'The date changed.',
};

/** The service has often been seen to miss a write that is this recent. */
const FRESH_WRITE_MS = 10_000;

/** Whether the read ended just where the last write began, moments after it. */
function missedFreshWrite(step: Step): boolean {
  const pause = pauseBefore(step);
  return pause !== null && pause < FRESH_WRITE_MS && step.outcome.read === step.previous?.previous?.outcome.cached;
}

function hintsOf(step: Step, { cause, witness }: Loss): string[] {
  // Weak signs are of use only where the change itself is not in the log.
  if (witness !== 'none' && witness !== 'service') return [];
  const hints = [...step.allSigns()].flatMap((sign) => HINTS[sign] ?? []);
  if (cause !== 'unexplained') return hints;
  const appended = blockCount(step.tail);
  if (appended > LOOKBACK) hints.push(`${appended} blocks were appended at once; a read looks back ${LOOKBACK}.`);
  if (missedFreshWrite(step)) {
    const pause = formatDuration(pauseBefore(step));
    hints.push(`Only the last write was missed. It was sent ${pause} earlier, and may not have been readable yet.`);
  }
  return hints;
}

const NAMED_TOOLS = 3;

function listed(names: string[]): string {
  const more = names.length > NAMED_TOOLS ? ` and ${formatCount(names.length - NAMED_TOOLS)} more` : '';
  return `${names.slice(0, NAMED_TOOLS).join(', ')}${more}`;
}

function describeHeadChange(step: Step, section: 'tools' | 'system'): string {
  const pairs = headChanges(step.request).filter(({ item }) => item.section === section);
  const byVerb = Map.groupBy(pairs, ({ before, after }) =>
    before && after ? 'rewritten' : after ? 'added' : 'removed',
  );
  const clauses = [...byVerb].map(([verb, group]) => {
    const subject =
      section === 'tools' ? listed(group.map(({ item }) => item.name ?? item.label)) : plural(group.length, 'block');
    return `${subject} ${group.length > 1 ? 'were' : 'was'} ${verb}`;
  });
  return clauses.join('; ') || 'the same blocks came in another order';
}

const SERVICE_WORDS: Partial<Record<Cause, string>> = {
  'model-changed': 'the model',
  'tools-changed': 'the tool definitions',
  'system-changed': 'the system prompt',
  'messages-changed': 'an earlier message',
};

function describeMessages({ request }: Step): string {
  if (request.transition === 'rewind')
    return 'The conversation was rewound, so the turns after that point were dropped.';
  if (request.transition === 'silent-shrink')
    return 'The prompt shrank with no record of why, so earlier messages must have changed.';
  return 'An earlier message differs from the one sent before. Matching is exact, so everything after it was computed again.';
}

function describe(step: Step, previous: Step, { cause, witness }: Loss): string {
  const { response, transition } = step.request;
  if (witness === 'service') {
    return `The service reported that ${SERVICE_WORDS[cause]} changed. This log does not hold the text that differs.`;
  }
  switch (cause) {
    case 'compaction':
      return transition === 'clearing'
        ? 'Old tool results were cleared, so the cache was rebuilt from the first of them.'
        : 'A summary replaced earlier messages, so the cache was rebuilt from there.';
    case 'model-changed':
      return `The model went from ${previous.request.response.model} to ${response.model}, and each model has a cache of its own.`;
    case 'tools-changed':
      return `The tool definitions changed: ${describeHeadChange(step, 'tools')}. They open the prompt, so all of it was computed again.`;
    case 'system-changed':
      return `The system prompt changed: ${describeHeadChange(step, 'system')}. Every message comes after it, and was computed again.`;
    case 'messages-changed':
      return describeMessages(step);
    case 'settings-changed':
      return 'The effort, thinking or speed setting changed, and cached messages hold only under the same settings.';
    case 'ttl-expired':
      return `${formatDuration(pauseBefore(step))} passed between two requests, longer than the ${LIFETIME_LABELS[previous.outcome.lifetime]} lifetime of the cache.`;
    case 'lookback-exceeded':
      return `${plural(blockCount(step.tail), 'block')} were appended at once. A read looks back only ${LOOKBACK}, so it did not reach the cached prefix.`;
    case 'unexplained':
      return 'The log shows no change that accounts for it. The service may have evicted the entry, or something that is not recorded changed.';
  }
}

/** Whether the longer lifetime would have outlasted the pause before this step. */
export const longerLifetimeHelps = (step: Step): boolean =>
  step.previous?.outcome.lifetime === '5m' && outlastsLifetime(step) && (idleTime(step) ?? 0) <= LIFETIME_MS['1h'];

const KEEP_OPEN = 'Keep a long session open instead of resuming it, or compact it before you leave.';

function adviceFor(step: Step, { cause, expected }: Loss): string {
  if (expected) return '';
  const resumed = wasResumed(step);
  switch (cause) {
    case 'model-changed':
      return 'Choose the model at the start, or switch just after a compaction. Give a side task for another model to a subagent.';
    case 'tools-changed':
      return step.signs.has('first-tool-load')
        ? 'Have deferred tools loaded early in a session, while the prefix is short.'
        : 'Settle MCP servers and denied tools before a session, and leave tool search on.';
    case 'system-changed':
      return resumed
        ? KEEP_OPEN
        : 'Put changing text in a prompt or a hook, which land at the tail, not in the system prompt.';
    case 'settings-changed':
      return 'Choose effort, thinking and fast mode at the start of a session, or just after a compaction.';
    case 'ttl-expired':
      return longerLifetimeHelps(step)
        ? `If such pauses are usual, set ${step.request.agent === null ? 'promptCacheTtl' : 'subagentPromptCacheTtl'} to 1h. Its writes cost more, so it pays only for long prefixes or many pauses.`
        : 'Run /compact before a long break, or start a new session after it.';
    case 'lookback-exceeded':
      return 'Ask for fewer tool calls or attachments in one step.';
    default:
      return resumed ? KEEP_OPEN : '';
  }
}

/** A loss in plain words. */
export function explain(step: Step, loss: Loss): CacheBreak {
  const { cause, evidence, expected, lost, recomputed } = loss;
  const anyway = cause !== 'ttl-expired' && hasExpired(step);
  const expiry = anyway ? ` After ${formatDuration(idleTime(step))} idle, the cache had expired in any case.` : '';
  const explanation = `${describe(step, step.previous ?? step, loss)}${expiry}`;
  return {
    cause,
    evidence,
    explanation,
    hints: hintsOf(step, loss),
    advice: adviceFor(step, loss),
    expected,
    lost,
    recomputed,
  };
}
