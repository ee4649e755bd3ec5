import { invocations } from '#shared/transcript/shell.ts';
import { commandsIn, managersPrescribed } from './claims.ts';
import { clausesOf, noteLines } from './clauses.ts';
import { managerCall } from './managers.ts';
import { contentLines } from './markdown.ts';
import { phrasePattern } from './phrase.ts';

/** No line of a note is longer. */
const MAX_PHRASE_CHARS = 2000;

interface LineMatch {
  quote: string;
  /** False where the line only calls for the package manager that the text runs. */
  exact: boolean;
}

/** Finds the line of a note that could have told the model some text, such as a command. */
export function lineFinder(traced: string): (note: string) => LineMatch | null {
  const text = traced.slice(0, MAX_PHRASE_CHARS);
  const commands = [...invocations(text), ...clausesOf(contentLines(text)).flatMap(commandsIn)].filter(managerCall);
  const patterns = [text, ...commands.map(({ words }) => words.join(' '))].map(phrasePattern);
  const managers = new Set(commands.map((command) => managerCall(command)?.manager));
  return (note) => {
    const lines = noteLines(note);
    const spelled = lines.find((line) => patterns.some((pattern) => pattern.test(line.text)));
    if (spelled) return { quote: spelled.text.trim(), exact: true };
    const clause = clausesOf(managers.size > 0 ? lines : []).find(
      (candidate) =>
        candidate.stance === 'for' && managersPrescribed(candidate).some(({ manager }) => managers.has(manager)),
    );
    return clause ? { quote: clause.line.text.trim(), exact: false } : null;
  };
}
