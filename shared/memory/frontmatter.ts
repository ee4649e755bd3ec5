import { parseDocument } from 'yaml';
import { asObject, type JsonObject } from '#shared/transcript/json.ts';
import { frontmatterSource } from './markdown.ts';

/** Models often leave a colon or a bracket unquoted in a one-line value, which strict YAML rejects. */
const quoteValues = (yaml: string): string =>
  yaml.replace(
    /^( *[\w-]+: +)([^\s"'|>{].*)$/gm,
    (_, key: string, value: string) => key + JSON.stringify(value.trim()),
  );

export function frontmatter(text: string): JsonObject {
  const yaml = frontmatterSource(text);
  for (const source of [yaml, quoteValues(yaml)]) {
    const document = parseDocument(source, { uniqueKeys: false, logLevel: 'silent' });
    try {
      if (document.errors.length === 0) return asObject(document.toJS());
    } catch {
      // A value that starts with an asterisk reads as an alias to nothing.
    }
  }
  return {};
}
