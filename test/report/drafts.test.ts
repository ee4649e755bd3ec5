import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { writeDemo } from '#electron/demo/demo.ts';
import { reportSchema } from '#shared/report/model.ts';
import { openReport } from '#shared/report/open-report.ts';
import type { Pin } from '#shared/report/pin.ts';
import { fixture } from '#test/support/fixture.ts';
import { diffPin, eventPins, exportAll, pinAll } from './support.ts';

const doc = (name: string) => readFileSync(join(import.meta.dirname, '..', '..', 'docs', name), 'utf8');

test('a draft keeps its order, notes and frozen disk content through a restart and a rewritten transcript', async () => {
  const folders = fixture({ 'a.ts': 'one\n' });
  const first = folders.session().prompt('Look').read('a.ts').reply('Seen').changeOnDisk('a.ts', 'two\n');
  const second = folders.session().prompt('Again').reply('Yes');
  const service = await folders.open();
  const [prompt] = eventPins(service, second.id, ({ kind }) => kind === 'prompt');
  const before = Date.now();
  const draft = await pinAll(service, [prompt, await diffPin(service, first.id, 'a.ts'), prompt]);
  const [{ pins }] = await service.call('report.drafts', {});
  await service.call('report.update', { draft, order: pins.toReversed(), conclusion: 'Read again.' });
  await service.call('report.annotate', { draft, exhibit: pins[1], note: 'It moved.' });

  folders.write({ 'a.ts': 'three\n' });
  writeFileSync(second.file, `\n${readFileSync(second.file, 'utf8')}`);
  const restarted = await folders.open();
  const { report, html } = await exportAll(restarted, draft);
  expect(report).toMatchObject({
    conclusion: 'Read again.',
    exhibits: [{ kind: 'diff', note: 'It moved.' }, { kind: 'event' }],
    sessions: [{ id: first.id, models: [expect.stringMatching(/^claude/)], branches: ['main'] }, { id: second.id }],
  });
  expect(report.exhibits[0].blocks[0]).toMatchObject({
    lines: [
      { before: 1, after: null, text: 'one' },
      { before: null, after: 1, text: 'two' },
    ],
    after: {
      source: {
        type: 'disk',
        sha256: createHash('sha256').update('two\n').digest('hex'),
        time: expect.toSatisfy((time) => time >= before),
      },
    },
  });
  expect((await restarted.call('report.verify', { content: html })).exhibits.map(({ status }) => status)).toEqual([
    'attested',
    'confirmed',
  ]);
});

test('an excerpt is centred on the pinned words, however long the text', async () => {
  const folders = fixture();
  const lines = Array.from({ length: 60_000 }, (_, index) => `line number ${index + 1}`);
  const session = folders.session().prompt(lines.with(44_999, `${'wide '.repeat(2000)}the needle`).join('\n'));
  const service = await folders.open();
  const [pin] = eventPins(service, session.id, ({ kind }) => kind === 'prompt');
  const { report, json } = await exportAll(service, await pinAll(service, [{ ...pin, quote: 'the needle' } as Pin]));
  const [excerpt] = report.exhibits[0].blocks;
  expect(excerpt).toMatchObject({ totalLines: 60_000 });
  expect(excerpt.type === 'excerpt' && excerpt.lines.filter(({ marked }) => marked)).toEqual([
    { number: 45_000, text: expect.stringMatching(/^\[…\].{100,700}the needle$/), marked: true },
  ]);
  expect((await service.call('report.verify', { content: json })).exhibits[0].status).toBe('confirmed');
});

test('every kind of pin from the demo becomes an exhibit that verifies', async () => {
  const folders = fixture();
  const { root, sessions } = writeDemo(folders.base);
  const service = await folders.open({ roots: [root] });
  const findings = await service.call('findings.list', {});
  const stale = findings.find(({ kind }) => kind === 'stale-snapshot');
  const { losses } = await service.call('compaction.list', { session: sessions.lostRule });
  const { breaks } = await service.call('cache.overview', { session: sessions.cacheBreak, agent: null });
  const { problems } = await service.call('memory.overview', { session: sessions.memoryMisled });
  const pins: Pin[] = [
    await diffPin(service, sessions.stalePatch, stale?.path ?? ''),
    { type: 'trace', session: sessions.stalePatch, text: 'calculateTotal', at: stale?.events[0] ?? '' },
    { type: 'comparison', session: sessions.lostRule, from: losses[0].before ?? '', to: losses[0].after ?? '' },
    { type: 'compaction', session: sessions.lostRule, id: losses[0].id },
    { type: 'cache-break', session: sessions.cacheBreak, request: breaks[0].request },
    { type: 'memory', session: sessions.memoryMisled, note: problems[0].note ?? '' },
    {
      type: 'regression',
      session: sessions.memoryMisled,
      oldText: ['npm run build'],
      expected: 'pnpm run build',
      since: null,
    },
    ...findings.map(({ session, id }): Pin => ({ type: 'finding', session, finding: id })),
  ];
  const { report, html } = await exportAll(service, await pinAll(service, pins));

  const shapes = report.exhibits.map(({ kind, blocks }, index) => [
    findings[index - 7]?.kind ?? kind,
    [...new Set(blocks.map(({ type }) => type))].join(' '),
  ]);
  expect(Object.fromEntries(shapes)).toMatchObject({
    diff: 'diff',
    trace: 'excerpt table',
    comparison: 'bars table',
    compaction: expect.stringMatching(/^flow.*excerpt$/),
    'cache-break': expect.stringMatching(/^bars/),
    memory: expect.stringMatching(/^excerpt.*table$/),
    regression: 'table excerpt',
    'stale-snapshot': 'table diff excerpt',
    'lost-instruction': 'excerpt',
    'stale-memory': 'excerpt',
  });
  expect(report.sessions[0].commit?.hash).toMatch(/^[\da-f]{7,40}$/);
  expect(html.length).toBeLessThan(1_000_000);
  const { problems: faults, background, exhibits } = await service.call('report.verify', { content: html });
  expect([...faults, ...[...background, ...exhibits].filter(({ status }) => status === 'altered')]).toEqual([]);
  expect(exhibits.filter(({ checks }) => !checks.some(({ status }) => status === 'confirmed'))).toEqual([]);
});

test('the command line reports a session from its findings, in the format of the file', () => {
  const folders = fixture();
  const session = folders.session().prompt('Always use tabs for indentation, Falcon.').reply('Yes');
  session
    .compact('The user wants tests.')
    .prompt('Go on')
    .write('a.ts', 'if (a) {\n    b();\n    c();\n    d();\n}\n')
    .reply('Done');
  const out = folders.path('report.md');

  expect(folders.json('report', session.id, '--redact', 'falcon', '--preview', '--out', out).redactions).toMatchObject([
    { value: 'falcon' },
  ]);
  expect(existsSync(out)).toBe(false);
  expect(
    folders.json('report', session.id, '--redact', 'falcon', '--conclusion', 'Use CLAUDE.md.', '--out', out),
  ).toMatchObject({ format: 'md' });
  const markdown = readFileSync(out, 'utf8');
  expect(markdown.match(/(?<=^## ).*/gm)).toEqual([
    'What happened',
    'Timeline (UTC)',
    'Evidence',
    'What could not be verified',
    'What to do',
    'Conclusion',
    'Environment',
    'Checking this report',
  ]);
  expect(markdown).toContain('1› Always use tabs for indentation, [redacted:term-1].');

  const failures = [
    [],
    [session.id, '--out', 'a.pdf'],
    [session.id, '--out', session.file],
    [session.id, '--include', 'all'],
    ['--draft', 'none'],
  ];
  for (const args of failures) expect(folders.cli('report', ...args)).toMatchObject({ status: 2, stdout: '' });
});

test('a healthy session is reported by its task and last reply, with no finding', () => {
  const folders = fixture();
  const report = folders.json('report', folders.session().prompt('Say hello').reply('Hello').id, '--format', 'json');
  expect(report).toMatchObject({
    summary: expect.stringContaining('makes no finding'),
    actions: [],
    exhibits: [{ severity: null }, { severity: null }],
  });
});

test('the published schema and example are those of this code (node scripts/report-example.ts)', () => {
  expect(JSON.parse(doc('report.schema.json'))).toEqual(z.toJSONSchema(reportSchema));
  expect(openReport(doc('example-report.html')).problems).toEqual([]);
});
