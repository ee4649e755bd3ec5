import { readdirSync, readFileSync } from 'node:fs';

/** All examples are model-written and model-labelled. */
export interface Example {
  prompt: string;
  /** It starts a conversation. */
  opening: boolean;
  marks: { start: number; end: number; retracts: boolean }[];
}

/** A rule, and three things that a summary might say in its words. */
export type Restatement = Record<'rule' | 'kept' | 'weakened' | 'unrelated', string>;

const linesOf = (path: string): string[] =>
  readFileSync(new URL(path, import.meta.url), 'utf8')
    .trim()
    .split(/\r?\n/);

/** `«…»` is a rule, `‹…›` takes one back, `⏎` is a line break, and `^ ` starts a conversation. */
export function exampleOf(line: string): Example {
  const text = line.replace(/^\^ /, '').replaceAll('⏎', '\n');
  const marks = [...text.matchAll(/[«‹](.*?)[»›]/gs)].map(({ index, 1: marked = '' }, earlier) => ({
    start: index - 2 * earlier,
    end: index - 2 * earlier + marked.length,
    retracts: text[index] === '‹',
  }));
  return { prompt: text.replace(/[«»‹›]/g, ''), opening: line.startsWith('^ '), marks };
}

export const readExamples = (): Example[] =>
  readdirSync(new URL('prompts/', import.meta.url))
    .sort()
    .flatMap((file) => linesOf(`prompts/${file}`).map(exampleOf));

export const readRestatements = (): Restatement[] =>
  linesOf('restatements.txt').map((line) => {
    const [rule = '', kept = '', weakened = '', unrelated = ''] = line.split(' | ');
    return { rule, kept, weakened, unrelated };
  });
