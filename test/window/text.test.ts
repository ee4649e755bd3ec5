import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatBytes, formatDollars, formatDuration, formatPercent, formatTokens, plural } from '#shared/format.ts';
import { resumeCommand } from '#shared/resume-command.ts';
import { lineDiff } from '#shared/timeline/line-diff.ts';
import { findMatches } from '#shared/timeline/matches.ts';
import { fixture } from '#test/support/fixture.ts';

test('figures are short, and an unknown one is never zero', () => {
  expect([0, 950, 12_345, 999_999, null].map(formatTokens)).toEqual(['0', '950', '12.3k', '1M', '–']);
  expect([812, 4_200_000, 1.5e9].map(formatBytes)).toEqual(['812 B', '4.2 MB', '1.5 GB']);
  expect([340, 59_600, 303_000, 3_605_000].map(formatDuration)).toEqual(['340 ms', '1 min', '5 min 3 s', '1 h']);
  expect([formatPercent(0.001), formatDollars(0.001), formatPercent(Number.NaN)]).toEqual(['<1%', '<$0.01', '–']);
  expect([plural(1, 'file'), plural(1204, 'file')]).toEqual(['1 file', '1,204 files']);
});

test('matches are literal, in any case, and placed right after letters that change length in lower case', () => {
  expect(findMatches('İİ Foo.Bar( fooxbar(', 'foo.bar(')).toEqual([[3, 11]]);
  expect(findMatches('a-b 总价', '-b 总')).toEqual([[1, 5]]);
});

test('a diff folds unchanged lines and ignores line ends', () => {
  const signs = lineDiff('1\r\n2\r\n3\r\n4\r\n5\r\n', '1\n2\n3\n4\nfive\n', 1).map(({ sign, text }) => sign + text);
  expect(signs).toEqual(['⋯3 unchanged lines', ' 4', '-5', '+five']);
});

test.skipIf(process.platform === 'win32')('the resume command enters a folder of any name', () => {
  const cwd = fixture().path("it's a \\ $HOME `folder` 项目");
  mkdirSync(cwd);
  const script = `claude() { pwd; echo "$@"; }; ${resumeCommand({ id: 'abc-123', cwd })}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(`${cwd}\n--resume abc-123\n`);
});

test('the resume command of a Windows session is for PowerShell', () => {
  expect(resumeCommand({ id: 'abc', cwd: "C:\\Ann's" })).toBe(
    "Set-Location -LiteralPath 'C:\\Ann''s'; claude --resume abc",
  );
});
