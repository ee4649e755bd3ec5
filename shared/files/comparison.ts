import type { Session } from '#shared/context/types.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { agrees, alignedLines } from './agreement.ts';
import { contentOf, describeRuns, type FileText, holds, isWhole } from './file-text.ts';
import { describeVersion } from './lifeline.ts';
import type { ComparedSide, Comparison } from './results.ts';
import { isText, type TrackedFile, type Version } from './versions.ts';
import { versionLabel } from './wording.ts';

type Lines = Map<number, string>;
type Gap = Comparison['unseen'][number];
type Layout = Omit<ComparedSide, 'version'>;

const NEVER_SEEN = 'never seen';

function gapsIn(numbers: readonly number[], ended: boolean): Gap[] {
  const gaps: Gap[] = [];
  let next = 1;
  for (const number of numbers) {
    if (number > next) gaps.push({ from: next, to: number - 1 });
    next = number + 1;
  }
  return ended ? gaps : [...gaps, { from: next, to: null }];
}

function gapLine({ from, to }: Gap, why: string): string {
  if (to === null) return `⋯ lines from ${from} on ${why}`;
  return `⋯ ${from === to ? `line ${from}` : `lines ${from}–${to}`} ${why}`;
}

/** Lines are left out because the first text lacks them, or else because the second does. */
const whyLeftOut = (right: FileText): string => (isWhole(right) ? NEVER_SEEN : 'not known of both');

function layOut(lines: Lines, numbers: readonly number[], gaps: readonly Gap[], why: string): Layout {
  const rows = [
    ...numbers.filter((number) => lines.has(number)).map((number) => ({ at: number, number, text: lines.get(number) })),
    ...gaps.map((gap) => ({ at: gap.from, number: null, text: gapLine(gap, why) })),
  ].sort((a, b) => a.at - b.at);
  return { text: rows.map((row) => row.text).join('\n'), lineNumbers: rows.map((row) => row.number) };
}

/** Two texts cut down to the lines known of both, or each as it is where they have none in common. */
function sideBySide(left: FileText, right: FileText): { sides: [Layout, Layout]; unseen: Gap[]; overlap: boolean } {
  const [ours, theirs] = [alignedLines(left, right), alignedLines(right, left)];
  if (isWhole(left) && isWhole(right)) {
    const whole = (lines: Lines): Layout => ({ text: [...lines.values(), ''].join('\n'), lineNumbers: null });
    return { sides: [whole(ours), whole(theirs)], unseen: [], overlap: true };
  }
  const known = (text: FileText, lines: Lines, number: number): boolean => isWhole(text) || lines.has(number);
  const parts = [...(isWhole(left) ? [] : ours.keys()), ...(isWhole(right) ? [] : theirs.keys())];
  const shared = [...new Set(parts)]
    .filter((number) => known(left, ours, number) && known(right, theirs, number))
    .sort((a, b) => a - b);
  if (shared.length === 0) return { sides: [alone(left).side, alone(right).side], unseen: [], overlap: false };
  const unseen = gapsIn(shared, left.ended && right.ended);
  const why = whyLeftOut(right);
  return { sides: [layOut(ours, shared, unseen, why), layOut(theirs, shared, unseen, why)], unseen, overlap: true };
}

function alone(text: FileText): { side: Layout; unseen: Gap[] } {
  const content = contentOf(text);
  if (content !== null) return { side: { text: content, lineNumbers: null }, unseen: [] };
  const lines = alignedLines({ ...text, trimmed: false }, text);
  const unseen = gapsIn([...lines.keys()], text.ended);
  return { side: layOut(lines, [...lines.keys()], unseen, NEVER_SEEN), unseen };
}

function verdict(left: FileText, right: FileText): Pick<Comparison, 'status' | 'message'> {
  const part = [left, right].find((text) => !isWhole(text));
  const same = agrees(left, right) && (isWhole(left) || !isWhole(right) ? agrees(right, left) : true);
  if (!part)
    return same
      ? { status: 'same', message: 'The two are the same.' }
      : { status: 'changed', message: 'The two differ.' };
  const scope = isWhole(right)
    ? `Only ${describeRuns(left)} can be compared; the rest was ${NEVER_SEEN}.`
    : 'Only the lines known of both are compared.';
  if (same) return { status: 'same', message: `The two are the same. ${scope}` };
  const moved = part === left && left.runs.every((run) => holds(right, run.text));
  return {
    status: 'changed',
    message: `${moved ? 'The text is still there, but at other lines.' : 'The two differ.'} ${scope}`,
  };
}

/** Either version may be lacking, or known without its text. */
export function compareVersions(
  session: Session,
  file: TrackedFile,
  left: Version | undefined,
  right: Version | undefined,
): Comparison {
  const subject = { path: file.key, name: displayPath(file.key, session.cwd) };
  const side = (version: Version, layout: Layout): ComparedSide => ({
    version: describeVersion(session, version),
    ...layout,
  });
  if (left && right && isText(left.content) && isText(right.content)) {
    const { sides, unseen, overlap } = sideBySide(left.content, right.content);
    const outcome = overlap
      ? verdict(left.content, right.content)
      : ({ status: 'unverified', message: 'The two have no lines in common.' } as const);
    return { ...subject, ...outcome, left: side(left, sides[0]), right: side(right, sides[1]), unseen };
  }

  const [ours, theirs] = [left, right].map((version) =>
    version && isText(version.content) ? { version, ...alone(version.content) } : null,
  );
  const lacking = ours ? right : left;
  const absent = lacking?.content === 'absent' && Boolean(ours ?? theirs);
  const named = lacking ? versionLabel(lacking) : 'One side';
  return {
    ...subject,
    status: absent ? 'missing' : 'unverified',
    message: lacking?.content === 'absent' ? `${named}.` : `${named}: its text is not known.`,
    left: ours ? side(ours.version, ours.side) : null,
    right: theirs ? side(theirs.version, theirs.side) : null,
    unseen: (ours ?? theirs)?.unseen ?? [],
  };
}
