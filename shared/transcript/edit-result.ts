import { asArray, asNumber, asObject, asString, asStrings } from './json.ts';
import { type LineRun, numberedRuns } from './numbered-lines.ts';
import type { History, HistoryEvent } from './types.ts';

/** Lines replaced by an edit. `added` shows each leading tab as two spaces. */
export interface PatchBlock {
  /** In the file before the edit. */
  line: number;
  removed: number;
  added: string[];
}

/** Apart from `shown`, the model saw none of this. */
export interface AppliedEdit {
  type: 'applied';
  created: boolean;
  /** The file just before; null where it was not kept. */
  original: string | null;
  /** What a Write left on disk, which Claude Code may have added to. */
  written: string | null;
  /** It went through although the file had changed since the model read it. */
  overStaleCopy: boolean;
  /** The user altered the change while approving it. */
  amended: boolean;
  blocks: PatchBlock[];
  /** Older versions answer with the lines around the change. */
  shown: LineRun[];
}

export type Refusal = 'modified' | 'not-found' | 'missing' | 'unread';

export type EditOutcome = AppliedEdit | { type: Refusal | 'other' };

const REFUSALS: [Refusal, RegExp][] = [
  ['modified', /^(?:<tool_use_error>)?(?:Error: )?File (?:has been (?:unexpectedly )?modified|content has changed)/],
  ['not-found', /^(?:<tool_use_error>)?(?:Error: )?String (?:to replace )?not found/],
  ['unread', /^(?:<tool_use_error>)?(?:Error: )?File has not been read/],
  ['missing', /^(?:<tool_use_error>)?(?:Error: )?File does not exist/],
];

function patchBlocks(hunks: unknown): PatchBlock[] {
  const blocks: PatchBlock[] = [];
  for (const hunk of asArray(hunks).map(asObject)) {
    let line = asNumber(hunk.oldStart) ?? 1;
    let block: PatchBlock | null = null;
    for (const text of asStrings(hunk.lines)) {
      if (text.startsWith('+') || text.startsWith('-')) {
        if (!block) {
          block = { line, removed: 0, added: [] };
          blocks.push(block);
        }
        if (text.startsWith('+')) block.added.push(text.slice(1));
        else [block.removed, line] = [block.removed + 1, line + 1];
      } else if (!text.startsWith('\\')) [block, line] = [null, line + 1];
    }
  }
  return blocks;
}

/** Whether the result of an edit may speak of an old copy. It needs no text. */
export const mayObject = ({ failed, label, overStaleCopy }: HistoryEvent): boolean =>
  failed ? REFUSALS.some(([, pattern]) => pattern.test(label)) : overStaleCopy === true;

/** What came of an Edit, MultiEdit or Write call. */
export function editOutcome(history: History, result: HistoryEvent): EditOutcome {
  const text = history.text(result);
  if (result.failed) return { type: REFUSALS.find(([, pattern]) => pattern.test(text))?.[0] ?? 'other' };
  const details = asObject(history.record(result).toolUseResult);
  const created = details.type === 'create';
  return {
    type: 'applied',
    created,
    // Some versions blank a large original.
    original: (asString(details.originalFile) ?? asString(details.originalFileContents)) || null,
    written: asString(details.content) ?? null,
    overStaleCopy: result.overStaleCopy === true,
    amended: details.userModified === true,
    blocks: patchBlocks(details.structuredPatch),
    shown: text.includes('`cat -n`') ? numberedRuns(text) : [],
  };
}
