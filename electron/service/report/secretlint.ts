import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintSourceCode } from '@secretlint/types';
import { type Scanner, type Span, spanAt } from '#shared/report/redaction/span.ts';

/**
 * `filter-comments` would let a transcript turn redaction off, and `gcp` reads files. The rest of these report a
 * whole URL or a wrong range, where our own rules hide just the secret.
 */
const SKIPPED = /-(?:filter-comments|gcp|aws|basicauth|database-connection-string)$/;

let ranges: (readonly [number, number])[] = [];

// The rules are driven directly: secretlint's own runner is asynchronous, and indexes the lines of every string.
const context = {
  sharedOptions: {},
  createTranslator: () => () => ({}),
  report: ({ range }: { range: readonly [number, number] }) => ranges.push(range),
} as unknown as SecretLintRuleContext;

const handlers = rules.filter(({ meta }) => !SKIPPED.test(meta.id)).map((rule) => rule.create(context, {}));

/** The key formats of some twenty services, as secretlint keeps them. */
export const secretlint: Scanner = (content): Span[] => {
  ranges = [];
  for (const { file } of handlers) file?.({ content, filePath: '', ext: '' } as SecretLintSourceCode);
  return ranges.map(([start, end]) => spanAt('key', start, content.slice(start, end)));
};
