import { printable } from '#shared/printable.ts';
import { splitAtGaps } from '#shared/report/placeholder.ts';
import { splitAtCode } from './wording.ts';

/** HTML that is safe as it stands. Only `html` makes it. */
class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Markup };

type Content = Markup | string | number | false | null | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function serialise(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (content === false || content === null) return '';
  if (typeof content === 'object') return content.map(serialise).join('');
  return printable(String(content)).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

/** Escapes everything put into it, so that no text can become markup. */
export const html = (literals: TemplateStringsArray, ...values: Content[]): Markup =>
  new Markup(literals.map((literal, index) => literal + serialise(values[index] ?? null)).join(''));

export function decodeEntities(text: string): string {
  return Object.entries(ENTITIES).reduceRight(
    (decoded, [character, entity]) => decoded.replaceAll(entity, character),
    text,
  );
}

/** Text with its placeholders set apart. */
export const verbatim = (text: string): Markup =>
  html`${splitAtGaps(text).map((part, index) => (index % 2 === 1 ? html`<span class="gap">${part}</span>` : part))}`;

/** A sentence, in which backticks mark code. */
export const prose = (text: string): Markup =>
  html`${splitAtCode(text).map((part, index) => (index % 2 === 1 ? html`<code>${verbatim(part)}</code>` : verbatim(part)))}`;
