import type { Category } from '#shared/context/types.ts';
import type { Evidence, Source } from '#shared/transcript/types.ts';

/** Enough of an event to name it and to open it. */
export interface EventLink {
  event: string;
  label: string;
  turn: number;
  source: Source;
}

export const LOSS_NAMES = {
  auto: 'Automatic compaction',
  manual: 'Manual compaction',
  idle: 'Idle compaction',
  partial: 'Partial compaction',
  clearing: 'Tool results cleared',
  images: 'Images evicted',
  silent: 'Silent shrink',
} as const;

export type LossKind = keyof typeof LOSS_NAMES;

/** A moment at which a conversation's context shrank. */
export interface Loss {
  /** The uuid of its boundary record; without one, the id of the request that shrank. */
  id: string;
  kind: LossKind;
  /** Its place among the compactions of its conversation, from 1; null for a loss that leaves no summary. */
  number: number | null;
  /** What happened, in a sentence. */
  description: string;
  agent: string | null;
  abandoned: boolean;
  time: number | null;
  /** The boundary, else the response to the request that shrank. */
  at: EventLink;
  /** The requests on either side; null where there is none. */
  before: string | null;
  after: string | null;
  tokensBefore: number | null;
  tokensAfter: number | null;
  evidence: Evidence;
}

/** Output of which the model was sent only the start. */
export interface Preview extends EventLink {
  sentChars: number;
  /** As the stub states it, such as `48.2KB`. */
  fullSize: string | null;
}

/** From best to worst. */
export const FATES = ['kept', 'reloaded', 'summarised', 'gone'] as const;

export type Fate = (typeof FATES)[number];

export const FATE_NAMES: Record<Fate, string> = {
  kept: 'Kept word for word',
  reloaded: 'Reloaded',
  summarised: 'Only mentioned',
  gone: 'Gone',
};

export interface Band {
  category: Category;
  fate: Fate;
  /** The size before the loss. */
  tokens: number;
  items: number;
}

export interface FlowItem {
  id: string;
  category: Category;
  label: string;
  event: string | null;
  turn: number | null;
  tokens: number;
  fate: Fate;
  evidence: Evidence;
  source: Source | null;
}

export const TOPIC_NAMES = {
  files: 'Files',
  skills: 'Skills',
  instructions: 'CLAUDE.md and rules',
  hooks: 'Hook context',
  plan: 'Plan and open tasks',
  errors: 'Errors met',
  rejected: 'Approaches rejected',
} as const;

export type Topic = keyof typeof TOPIC_NAMES;

/** One thing that the model knew before the loss, and what was left of it. */
export interface Belonging {
  topic: Topic;
  name: string;
  /** Null where the log cannot show it. */
  fate: Fate | null;
  /** The fate in this topic's words, such as "Path only". */
  outcome: string;
  evidence: Evidence;
  at: EventLink;
}

export interface SummaryPassage {
  text: string;
  style: 'heading' | 'text' | 'code';
  /** The dropped events that it draws on, best first. Inferred from the words they share. */
  origins: EventLink[];
}

/** A turn of the conversation that the loss took from. */
export interface TurnCoverage extends EventLink {
  droppedTokens: number;
  /** Positions of the summary's passages that draw on it; empty when the summary skips it. */
  passages: number[];
}

/** Work done again after the loss, whose earlier result had been dropped. */
export interface Repeat extends EventLink {
  kind: 'read' | 'command';
  earlier: EventLink;
  tokens: number;
  /** The same text came back. */
  identical: boolean;
}

export interface MemoryWrite extends EventLink {
  path: string;
  /** Before the compaction it had the original words to draw on; afterwards, only the summary. */
  timing: 'before' | 'after';
}

export interface Flow {
  loss: Loss;
  /** By category, then fate. They cover the last request before the loss, and what was added after it. */
  bands: Band[];
  items: FlowItem[];
  /** False in old formats, where files and skills may have come back without a record. */
  reattachmentsRecorded: boolean;
  belongings: Belonging[];
  summary: { at: EventLink; tokens: number | null; passages: SummaryPassage[] } | null;
  turns: TurnCoverage[];
  repeats: Repeat[];
  memories: MemoryWrite[];
}

export const VERDICTS = ['kept', 'weakened', 'lost', 'unclear'] as const;

export type Verdict = (typeof VERDICTS)[number];

/** The closest thing to a rule that was left. */
export interface Survivor {
  text: string;
  /** `disk` is today's instruction file, where the log does not record the one that was loaded. */
  holder: 'message' | 'summary' | 'instructions' | 'hook' | 'disk';
  path: string | null;
  at: EventLink | null;
}

/** What one compaction did to one rule. */
export interface Ruling {
  /** The `Loss.id`. */
  compaction: string;
  verdict: Verdict;
  reason: string;
  evidence: Evidence;
  /** The words leave little room for another reading. */
  certain: boolean;
  /** The verdict is the user's. */
  overruled: boolean;
  survivor: Survivor | null;
}

/** A write or command that went against a rule. */
export interface Breach extends EventLink {
  path: string | null;
  /** What it did, such as "indented with spaces". */
  offence: string;
  /** The first few offending lines, numbered within the text that was written or run. */
  lines: { number: number; text: string }[];
  /** False for a rule such as "don't commit unless I ask": the user may have asked in other words. */
  certain: boolean;
  /** The rule's state in the request that made the call: `kept` means ignored, `lost` or `weakened` forgotten, `withheld` a subagent that never had it. */
  rule: Verdict | 'withheld';
}

export interface Instruction {
  /** The same in a fork's copy. */
  id: string;
  /** One rule, verbatim. */
  quote: string;
  at: EventLink;
  /** `marked` by the user, `firm` where the wording says that it is meant to last, else `likely`. */
  standing: 'marked' | 'firm' | 'likely';
  /** Where the user gave it again. */
  repeated: EventLink[];
  revoked: EventLink | null;
  /** One for each compaction at which it was in force. */
  rulings: Ruling[];
  breaches: Breach[];
  /** Memories that speak of it, and whether the model still had the user's own words when it wrote them. */
  memories: (EventLink & { path: string; from: 'original' | 'summary' })[];
}

export interface Ledger {
  /** The main conversation's compactions, in order: the grid's columns. */
  compactions: Loss[];
  instructions: Instruction[];
  /** What the user said is no instruction. */
  dismissed: { id: string; quote: string }[];
}

/** A rule in its original words, in the forms that bring it back. */
export interface Rescue {
  prompt: string;
  claudeMd: string;
  memory: { fileName: string; content: string; indexLine: string };
}
