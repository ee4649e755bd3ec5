import {
  Bell,
  BookOpen,
  Bot,
  Brain,
  CircleAlert,
  CircleHelp,
  CircleStop,
  ClipboardList,
  CornerDownRight,
  FilePen,
  FilePlus,
  FileText,
  FileX,
  FoldVertical,
  Image,
  Inbox,
  Lightbulb,
  ListFilter,
  type LucideIcon,
  MessageSquare,
  Paperclip,
  ScrollText,
  Settings2,
  SquareSlash,
  Terminal,
  TextQuote,
  User,
  Webhook,
  Wrench,
} from 'lucide-react';
import { type ReactNode, useId } from 'react';
import { categoryColour } from '#renderer/theme/theme.ts';
import type { Category } from '#shared/context/types.ts';
import { formatCount } from '#shared/format.ts';
import { EVENT_KINDS, type EventKind } from '#shared/transcript/types.ts';
import { Button } from './Button.tsx';
import { Checkbox } from './inputs.tsx';
import styles from './kinds.module.css';
import { Inline, Spacer } from './layout.tsx';

/** An event has the colour of the context category that it feeds. */
const KINDS: Record<EventKind, [label: string, icon: LucideIcon, category?: Category]> = {
  prompt: ['Prompt', User, 'prompt'],
  task: ['Task', ClipboardList, 'prompt'],
  reply: ['Reply', MessageSquare, 'reply'],
  thinking: ['Thinking', Lightbulb, 'thinking'],
  read: ['Read', FileText, 'file'],
  edit: ['Edit', FilePen, 'file'],
  write: ['Write', FilePlus, 'file'],
  command: ['Command', Terminal, 'tool'],
  tool: ['Tool', Wrench, 'tool'],
  subagent: ['Subagent', Bot, 'tool'],
  'memory-write': ['Memory extraction', Brain, 'memory'],
  result: ['Result', CornerDownRight, 'tool'],
  image: ['Image', Image, 'prompt'],
  file: ['Attached file', Paperclip, 'file'],
  reminder: ['Reminder', Bell, 'reminder'],
  instructions: ['Instructions', ScrollText, 'instructions'],
  skill: ['Skill', BookOpen, 'skills'],
  hook: ['Hook', Webhook, 'reminder'],
  'local-command': ['Local command', SquareSlash, 'prompt'],
  notification: ['Notification', Inbox, 'reminder'],
  compaction: ['Compaction', FoldVertical, 'summary'],
  summary: ['Summary', TextQuote, 'summary'],
  error: ['Error', CircleAlert],
  interrupt: ['Interrupt', CircleStop],
  bookkeeping: ['Bookkeeping', Settings2],
  unknown: ['Unknown record', CircleHelp],
  damaged: ['Damaged line', FileX],
};

export const kindLabel = (kind: EventKind): string => KINDS[kind][0];

export function KindIcon({ kind }: { kind: EventKind }): ReactNode {
  const [, Icon, category] = KINDS[kind];
  const plain = kind === 'error' || kind === 'damaged' ? 'var(--danger)' : 'var(--fg-muted)';
  return <Icon size={14} color={category ? categoryColour(category) : plain} />;
}

export function EventKindLabel({ kind }: { kind: EventKind }): ReactNode {
  return (
    <span className={styles.label}>
      <KindIcon kind={kind} />
      {kindLabel(kind)}
    </span>
  );
}

/** The kinds named in a `KindFilter`'s value; undefined for no filter. */
export function parseKinds(value = ''): EventKind[] | undefined {
  const kinds = EVENT_KINDS.filter((kind) => value.split(',').includes(kind));
  return kinds.length > 0 ? kinds : undefined;
}

interface KindFilterProps {
  /** Kinds with commas between them, as in the address. */
  value: string;
  onChange(value: string): void;
  /** If given, only these kinds are offered. */
  counts?: Partial<Record<EventKind, number>>;
  children?: ReactNode;
}

export function KindFilter({ value, onChange, counts, children }: KindFilterProps): ReactNode {
  const id = useId();
  const chosen = parseKinds(value) ?? [];
  const offered = EVENT_KINDS.filter((kind) => !counts || counts[kind] || chosen.includes(kind));
  const toggle = (kind: EventKind, on: boolean): void =>
    onChange((on ? [...chosen, kind] : chosen.filter((other) => other !== kind)).join());
  const others = offered.filter((kind) => kind !== 'bookkeeping' && !chosen.includes(kind));
  const [only] = chosen;
  return (
    <>
      <Button icon={ListFilter} popoverTarget={id} aria-pressed={chosen.length > 0}>
        {only && chosen.length === 1 ? kindLabel(only) : `${chosen.length || 'All'} kinds`}
      </Button>
      <div id={id} popover="auto" className={styles.menu}>
        {offered.map((kind) => (
          <Checkbox key={kind} checked={chosen.includes(kind)} onChange={(on) => toggle(kind, on)}>
            <EventKindLabel kind={kind} />
            <Spacer />
            {counts && <span className="muted numeric">{formatCount(counts[kind] ?? 0)}</span>}
          </Checkbox>
        ))}
        <Inline>
          {children}
          <Spacer />
          <Button variant="ghost" disabled={chosen.length === 0} onClick={() => onChange(others.join())}>
            All but these
          </Button>
          <Button variant="ghost" disabled={chosen.length === 0} onClick={() => onChange('')}>
            Clear
          </Button>
        </Inline>
      </div>
    </>
  );
}
