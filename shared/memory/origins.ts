import { managersPrescribed } from './claims.ts';
import { clausesOf, noteLines } from './clauses.ts';
import { managerCall } from './managers.ts';
import { phrasePattern } from './phrase.ts';
import { mainCommand } from './regression.ts';

/** The line of a note that spells out some text, else the one that calls for the package manager that it runs. */
export function matchingLine(note: string, text: string): { quote: string; exact: boolean } | null {
  const lines = noteLines(note);
  const command = mainCommand(text);
  const call = command && managerCall(command);
  const patterns = [text, ...(command && call ? [command.words.join(' ')] : [])].map(phrasePattern);
  const spelled = lines.find((line) => patterns.some((pattern) => pattern.test(line.text)));
  if (spelled) return { quote: spelled.text.trim(), exact: true };
  const clause = clausesOf(call ? lines : []).find(
    (candidate) =>
      candidate.stance === 'for' && managersPrescribed(candidate).some(({ manager }) => manager === call?.manager),
  );
  return clause ? { quote: clause.line.text.trim(), exact: false } : null;
}
