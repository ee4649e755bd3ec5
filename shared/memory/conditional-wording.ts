import { managersNamed } from './claims.ts';
import { codeSpans, proseOf, unwrap } from './clauses.ts';
import { BULLET, contentLines, joinLines, type Line } from './markdown.ts';
import type { Problem } from './types.ts';

const CAUTION = 'If the repository still bears this out:';

/** Puts a condition before each stale line, or before the block of code that holds it. */
function withCaution(lines: readonly Line[], faulty: readonly Line[]): string {
  if (faulty.length === 0 || lines.length === 1) return `${CAUTION} ${joinLines(lines).replace(BULLET, '')}`;
  const opening = (line: Line): Line | undefined =>
    lines.findLast(({ code, number }) => code === 'fence' && number < line.number);
  const fences = new Set(faulty.filter(({ code }) => code !== null).map(opening));
  const reworded = lines.map((line) => {
    if (fences.has(line)) return `${CAUTION}\n${line.text}`;
    return line.code === null && faulty.includes(line) ? line.text.replace(BULLET, `$&${CAUTION} `) : line.text;
  });
  return reworded.join('\n');
}

const ANY_MANAGER = '<pm>';

function sentencesWithEnds(text: string): string[] {
  const ends = [...proseOf(text).matchAll(/[.!?]\s+|[。！？]/g)].map((match) => match.index + match[0].length);
  return [0, ...ends].map((start, at) => text.slice(start, ends[at]));
}

/** Commands stay, for whichever manager is found. Sentences that only take a side between managers go. */
function withoutManagers({ text, code }: Line, named: readonly string[]): string | null {
  if (managersNamed(text).length === 0) return text;
  const general = (part: string): string =>
    part.replace(new RegExp(`(?<![\\w./-])(?:${named.join('|')})(?![\\w.-]\\w)\\b`, 'g'), ANY_MANAGER);
  if (code !== null) return general(text);
  const bullet = BULLET.exec(text)?.[0] ?? '';
  const kept = sentencesWithEnds(text.slice(bullet.length)).filter((sentence) => {
    const givesCommand = codeSpans(sentence).some(
      (span) => named.includes(span.split(' ', 2)[0] ?? '') && span.includes(' '),
    );
    const names = managersNamed(sentence);
    return names.length === 0 || (givesCommand && names.every((name) => named.includes(name)));
  });
  return kept.join('').trim() ? bullet + general(kept.join('').trimEnd()) : null;
}

/** The note's text with its stale lines made conditional, so that it stays true when the repository changes again. */
export function conditionalWording(text: string, problems: readonly Problem[]): string {
  const named = problems.flatMap(({ managers }) => managers?.named ?? []);
  const cited = problems.flatMap(({ managers, says }) => (managers ? [] : says.map((said) => said.text)));
  const lines = unwrap(contentLines(text));
  const faulty = lines.filter((line) => cited.includes(line.text.trim()));
  if (named.length === 0) return withCaution(lines, faulty);
  const cautious = faulty.length > 0 ? contentLines(withCaution(lines, faulty)) : lines;
  const rest = cautious
    .flatMap((line) => withoutManagers(line, named) ?? [])
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  const placeholder = rest.includes(ANY_MANAGER) ? ` It is \`${ANY_MANAGER}\` below.` : '';
  return `Check the lockfile first, and use the package manager that it belongs to.${placeholder}\n\n${rest}`.trim();
}
