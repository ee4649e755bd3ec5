import { formatCount, formatDuration, plural } from '#shared/format.ts';
import type { Loss } from './breaks.ts';
import { headChanges } from './changes.ts';
import { blockCount, LOOKBACK } from './lookback.ts';
import { type Pattern, thinks } from './patterns.ts';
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

/** Weak signs are of use only where the change itself is not in the log. */
const hintsOf = (step: Step, { witness }: Loss): string[] =>
  witness === 'none' || witness === 'service' ? [...step.allSigns()].flatMap((sign) => HINTS[sign] ?? []) : [];

const PATTERN_WORDS: Record<Pattern, (step: Step) => string> = {
  'write-pending': (step) =>
    `All but the last write was read. That write was sent only ${formatDuration(pauseBefore(step))} earlier, and an entry takes a moment to become readable.`,
  'thinking-toggled': (step) =>
    `This turn opens ${thinks(step) ? 'with thinking and the last did not, so thinking was turned on' : 'without thinking and the last had it, so thinking was turned off'}. Cached messages hold only under the same setting.`,
  'tool-load': () =>
    'The first deferred tool was loaded, which changes the tool definitions in this release of Claude Code. They come before every message.',
  restart: () =>
    'Claude Code was left or upgraded. It builds its tools, system prompt and instructions afresh when it starts, and this log does not hold them.',
  lookback: ({ tail }) =>
    `${plural(blockCount(tail), 'block')} were appended at once. A read looks back only ${LOOKBACK}, so it did not reach the cached prefix.`,
  'thinking-dropped': () =>
    'This model drops the thinking of earlier turns at a new prompt, so the messages differ from the first such thought on.',
};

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

function describe(step: Step, previous: Step, { cause, witness, pattern }: Loss): string {
  const { response, transition } = step.request;
  if (pattern) return PATTERN_WORDS[pattern](step);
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
    default:
      return 'The log shows no change that accounts for it. The service may have evicted the entry, or something that is not recorded changed.';
  }
}

/** Whether the longer lifetime would have outlasted the pause before this step. */
export const longerLifetimeHelps = (step: Step): boolean =>
  step.previous?.outcome.lifetime === '5m' && outlastsLifetime(step) && (idleTime(step) ?? 0) <= LIFETIME_MS['1h'];

const KEEP_OPEN = 'Keep a long session open instead of resuming it, or compact it before you leave.';

function adviceFor(step: Step, { cause, expected }: Loss): string {
  if (expected || cause === 'write-pending') return '';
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
    case 'restarted':
      return KEEP_OPEN;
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
