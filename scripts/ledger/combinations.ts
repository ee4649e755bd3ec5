// Further examples, put together from the written ones.
import { hasHan, wordCount } from '#shared/compaction/language/text.ts';
import { type Example, exampleOf } from './examples.ts';

/** Every `step`th text, each with one from elsewhere in the list, in one form after another. */
const paired = (texts: string[], step: number, forms: string[]): Example[] =>
  texts
    .filter((_, at) => at % step === 0)
    .map((first, at) => {
      const second = texts[(at * step * 7 + 101) % texts.length] ?? '';
      const form = forms[at % forms.length] ?? '';
      return exampleOf(form.replace(/[12]/g, (slot) => (slot === '1' ? first.replace(/\.$/, '') : second)));
    });

/** The examples without a rule are the shorter ones. Run together, they keep length from passing for a sign of a rule. */
export function runOns(examples: Example[]): Example[] {
  const remarks = examples.flatMap(({ prompt, marks }) =>
    marks.length > 0 || hasHan(prompt) || /[\n?]/.test(prompt) ? [] : prompt,
  );
  return paired(remarks, 4, ['1 and 2', '1 so 2', '1 but 2', '1 2']);
}

/** Most examples give one rule. Lists of two teach where a rule ends, and what a heading is worth. */
export function ruleLists(examples: Example[]): Example[] {
  const rules = examples
    .flatMap(({ prompt, marks }) =>
      marks.flatMap(({ start, end, retracts }) => (retracts ? [] : prompt.slice(start, end))),
    )
    .filter((rule) => !hasHan(rule) && !/[,:]/.test(rule) && wordCount(rule) <= 5);
  return paired(rules, 4, ['«1», «2»', 'Rules: «1», «2»', 'Conventions:⏎- «1»⏎- «2»⏎Carry on']);
}
