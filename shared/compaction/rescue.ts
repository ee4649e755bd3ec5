import { labelOf } from '#shared/transcript/text.ts';
import type { Rescue } from './types.ts';

const NAME_WORDS = 6;

const oneLine = (quote: string): string => quote.trim().replace(/\s*\n\s*/g, ' ');

/** Addressed to the model, in the user's own words. */
export const reminderText = (quotes: readonly string[]): string =>
  [
    quotes.length === 1
      ? 'This instruction from earlier in the conversation did not survive compaction. It still applies:'
      : 'These instructions from earlier in the conversation did not survive compaction. They still apply:',
    ...quotes.map((quote) => `- ${oneLine(quote)}`),
  ].join('\n');

export function rescueOf(quote: string): Rescue {
  const rule = oneLine(quote);
  const words = rule
    .toLowerCase()
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{N}]{1,20}/gu) ?? ['rule'];
  const name = words.slice(0, NAME_WORDS).join('-');
  const fileName = `feedback-${name}.md`;
  // A JSON string is a YAML string, whatever the rule holds.
  const frontmatter = `name: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(labelOf(rule))}\ntype: feedback\n`;
  const title = words.slice(0, NAME_WORDS).join(' ');
  return {
    prompt: reminderText([rule]),
    claudeMd: `- ${rule}`,
    memory: {
      fileName,
      content: `---\n${frontmatter}---\n\n${rule}\n`,
      indexLine: `- [${title}](${fileName}) — ${labelOf(rule)}`,
    },
  };
}
