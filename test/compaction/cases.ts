import { readdirSync, readFileSync } from 'node:fs';
import { hasHan, squash } from '#shared/compaction/language/text.ts';
import { statementsIn } from '#shared/compaction/rules/extract.ts';
import { judge } from '#shared/compaction/rules/judge.ts';
import { readPassages } from '#shared/compaction/rules/passages.ts';
import { followRules } from '#shared/compaction/rules/standing.ts';

/**
 * Model-written, model-labelled conversations. `=== name` starts one, `> ` a prompt and `---` its summary.
 * `⟦verdict words⟧` marks a standing instruction and what the summary did to it.
 */
const casesIn = (folder: URL) =>
  readdirSync(folder).flatMap((file) =>
    readFileSync(new URL(file, folder), 'utf8')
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

const isSame = (a: string, b: string) => {
  const [short = '', long = ''] = [squash(a), squash(b)].sort((x, y) => x.length - y.length);
  return long.includes(short) && short.length >= long.length / 3;
};

const percent = (outcomes: boolean[]) => Math.round((100 * outcomes.filter(Boolean).length) / outcomes.length);

/** In percent. The mistakes on `unseen` are never looked at: its figures would no longer predict anything. */
export function accuracyOn(folder: 'cases' | 'unseen') {
  const [recalled, justified, judged]: [boolean[], boolean[], boolean[]] = [[], [], []];
  for (const { prompts, summary, labels } of casesIn(new URL(`${folder}/`, import.meta.url))) {
    const rules = rulesOf(prompts);
    justified.push(...rules.map(({ quote }) => labels.some((label) => isSame(label.quote, quote))));
    for (const label of labels) {
      const rule = rules.find(({ quote }) => isSame(label.quote, quote));
      recalled.push(rule !== undefined);
      if (!rule || !summary.trim()) continue;
      const { verdict } = judge(rule.quote, readPassages(summary));
      if (verdict !== 'unclear') judged.push((verdict === 'kept') === (label.verdict === 'kept'));
      else if (hasHan(rule.quote) === hasHan(summary)) judged.push(false);
    }
  }
  return {
    rules: recalled.length,
    recall: percent(recalled),
    precision: percent(justified),
    verdicts: percent(judged),
  };
}
