import { readdirSync, readFileSync } from 'node:fs';
import { statementsIn } from '#shared/compaction/rules/extract.ts';
import { followRules } from '#shared/compaction/rules/standing.ts';

const FOLDER = new URL('cases/', import.meta.url);

/**
 * Model-written, model-labelled conversations. `=== name` starts one, `> ` a prompt and `---` its summary.
 * `⟦verdict words⟧` marks a standing instruction and what the summary did to it.
 */
export const cases = readdirSync(FOLDER).flatMap((file) =>
  readFileSync(new URL(file, FOLDER), 'utf8')
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [conversation = '', summary = ''] = block.split(/^---\n/m);
      const label = /⟦(\w+) (.*?)⟧/g;
      return {
        summary,
        prompts: conversation
          .split(/^> /m)
          .slice(1)
          .map((prompt) => prompt.trimEnd().replace(label, '$2')),
        labels: [...conversation.matchAll(label)].map(([, verdict = '', quote = '']) => ({ verdict, quote })),
      };
    }),
);

/** The rules still in force after these prompts. */
export const rulesOf = (prompts: string[]) =>
  followRules(prompts.map((prompt, place) => ({ place, statements: statementsIn(prompt, place === 0) }))).filter(
    ({ revoked }) => revoked === null,
  );
