import { structuredPatch } from 'diff';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { agrees } from '#shared/files/agreement.ts';
import { contentOf, excerptOf, linesOf, wholeText } from '#shared/files/file-text.ts';
import { combine, patched, replaced, withExcerpts } from '#shared/files/revise.ts';
import { rows } from './order.ts';

const settings = { seed: 7, numRuns: 200 };
const FILE = rows(60);
const LINES = FILE.split('\n');
const line = fc.integer({ min: 1, max: 60 });

const part = ([start, count]) => ({
  ...excerptOf([{ start, lines: LINES.slice(start - 1, start - 1 + count) }]),
  ended: start + count > LINES.length,
});

test('partial reads, put together and edited, still agree with the file', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(line, line), { minLength: 1, maxLength: 5 }),
      line,
      fc.nat(3),
      (ranges, at, added) => {
        const copy = ranges.map(part).reduce(combine);
        expect(agrees(copy, wholeText(FILE))).toBe(true);
        const fresh = Array.from({ length: added }, (_, number) => `new ${number}`);
        const edit = { before: `row ${at}\n`, after: fresh.map((text) => `${text}\n`).join(''), all: false };
        const edited = replaced(copy, [edit]) ?? patched(copy, [{ line: at, removed: 1, added: fresh }], [edit]);
        if (edited) expect(agrees(edited, wholeText(FILE.replace(edit.before, edit.after)))).toBe(true);
        else expect([...linesOf(copy).keys()]).toEqual([at]);
      },
    ),
    settings,
  );
});

test('the excerpts of a reminder rebuild the new file from the old', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.integer({ min: 1, max: 59 }), fc.nat(3)), { minLength: 1, maxLength: 4 }),
      (changes) => {
        const changed = changes.reduce(
          (text, [at, added]) => text.replace(`row ${at}\n`, `new ${at}\n`.repeat(added)),
          FILE,
        );
        const excerpts = structuredPatch('', '', FILE, changed, '', '', { context: 8 }).hunks.map(
          ({ newStart, lines }) => ({
            start: newStart,
            lines: lines.filter((text) => !text.startsWith('-')).map((text) => text.slice(1)),
          }),
        );
        expect(contentOf(withExcerpts(wholeText(FILE), excerpts))).toBe(changed);
      },
    ),
    settings,
  );
});

test('a reminder with nothing but context says that the end was removed', () => {
  expect(contentOf(withExcerpts(wholeText(FILE), [{ start: 43, lines: LINES.slice(42, 50) }]))).toBe(rows(50));
});

test('a line that Read cut short, or that was masked in one field only, is no difference', () => {
  const long = 'x'.repeat(3000);
  expect(agrees(wholeText(`${long.slice(0, 2000)}\n`), wholeText(`${long}\n`))).toBe(true);
  expect(agrees(wholeText('key = REDACTED\n'), wholeText('key = abc123\n'))).toBe(true);
  expect(agrees(wholeText('key = abc\n'), wholeText('key = abc123\n'))).toBe(false);
});
