import type { Session } from '#shared/context/types.ts';
import { shellCommand } from '#shared/transcript/file-actions.ts';
import { baseName } from '#shared/transcript/paths.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { differsInLayoutOnly } from './agreement.ts';
import { oncePerEvent } from './once.ts';
import { filesOf } from './session-files.ts';
import { effectOn, parseScript } from './shell-effects.ts';
import { type Change, isBefore, isText, isWritten, type TrackedFile } from './versions.ts';

export interface Cause {
  /** Whether it is part of the conversation's own work, and so to be expected. */
  own: boolean;
  /** A sentence. */
  wording: string;
  event: HistoryEvent | null;
}

/** A change is put down to no command further back than this. */
const COMMANDS_CONSIDERED = 60;

const scriptOf = oncePerEvent((history, call) => parseScript(shellCommand(history, call)));

const otherConversation = (agent: string | null): string => (agent === null ? 'the main conversation' : 'a subagent');

/** What probably changed the file, where the log gives a hint. */
export function causeOf(session: Session, { key, versions }: TrackedFile, { copy, after, by, shown }: Change): Cause {
  const { agent } = copy.event;
  if (by.event && isWritten(by)) {
    const own = by.event.agent === agent;
    const wording = own
      ? 'What was saved differs from what the model wrote.'
      : `It was changed by ${otherConversation(by.event.agent)}.`;
    return { own, wording, event: by.event.call ?? by.event };
  }

  const rewound = versions.find(
    (version) =>
      version.event?.abandoned &&
      isWritten(version) &&
      isBefore(after.point, version.point) &&
      isBefore(version.point, by.point),
  )?.event;
  if (rewound && !copy.event.abandoned) {
    return {
      own: false,
      wording: 'An edit on a branch that was rewound stayed on disk.',
      event: rewound.call ?? rewound,
    };
  }

  const layoutOnly = copy.copy && isText(shown?.content) ? differsInLayoutOnly(copy.copy, shown.content) : null;
  const commands = filesOf(session).between('command', after.point, by.point).slice(-COMMANDS_CONSIDERED).reverse();
  const withEffect = (effect: ReturnType<typeof effectOn>): HistoryEvent | undefined =>
    commands.find((command) => effectOn(scriptOf(session.history, command), baseName(key)) === effect);
  const rewrite = withEffect('content');
  const event = rewrite ?? (layoutOnly === false ? undefined : withEffect('layout'));
  if (event) {
    const own = event.agent === agent || !rewrite;
    const whose = event.agent === agent ? "the model's own command" : `a command of ${otherConversation(event.agent)}`;
    return { own, wording: `The likely cause is ${whose}: ${event.label}`, event };
  }
  return layoutOnly
    ? { own: true, wording: 'Only its layout differs, as after a formatter.', event: null }
    : { own: false, wording: 'No recorded edit or command accounts for it.', event: null };
}
