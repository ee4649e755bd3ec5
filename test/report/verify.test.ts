import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Block, Report } from '#shared/report/model.ts';
import type { Pin } from '#shared/report/pin.ts';
import { renderHtml } from '#shared/report/render/html.ts';
import { fixture } from '#test/support/fixture.ts';
import type { Folders } from '#test/support/folders.ts';
import { diffPin, eventPins, exportAll, forge, pinAll } from './support.ts';

async function exported() {
  const folders = fixture({ 'a.ts': 'one\ntwo\nthree\n' });
  const session = folders
    .session()
    .prompt('Do not deploy.\nWrite to ops@example.org first.')
    .read('a.ts')
    .reply('I will wait.');
  session.changeOnDisk('a.ts', 'one\n2\nthree\n');
  const service = await folders.open();
  const pins = eventPins(service, session.id, ({ kind }) => kind === 'prompt' || kind === 'reply');
  const cache = { type: 'cache-break', session: session.id, request: session.lastRequest } as const;
  const draft = await pinAll(service, [...pins, await diffPin(service, session.id, 'a.ts'), cache]);
  await service.call('report.update', { draft, conclusion: 'It waited.' });
  const verify = (content: string, seal?: string) => service.call('report.verify', { content, seal });
  const statuses = async (content: string) => (await verify(content)).exhibits.map(({ status }) => status);
  return { folders, session, service, verify, statuses, ...(await exportAll(service, draft)) };
}

const GENUINE = ['confirmed', 'confirmed', 'attested', 'confirmed'];

test('a genuine report is confirmed, and its disk content attested', async () => {
  const { html, json, verify, statuses } = await exported();
  expect([await statuses(html), await statuses(json)]).toEqual([GENUINE, GENUINE]);
  const { ok, exhibits } = await verify(html);
  expect(ok).toBe(true);
  expect(exhibits[0].checks).toMatchObject([{ reason: 'gaps hide 15 characters' }]);
  expect(exhibits[2].checks.map(({ status }) => status)).toEqual(['confirmed', 'attested']);
});

test('other line ends, a byte-order mark and other indentation are no edit', async () => {
  const { html, json, verify } = await exported();
  for (const content of [`\ufeff${html.replaceAll('\n', '\r\n')}`, JSON.stringify(JSON.parse(json))]) {
    expect((await verify(content)).ok).toBe(true);
  }
});

test('changing any one character fails', async () => {
  const { html, json, verify } = await exported();
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(html, json), fc.noBias(fc.nat()), async (content, place) => {
      const at = place % content.length;
      const changed = content.slice(0, at) + (content[at] === 'x' ? 'y' : 'x') + content.slice(at + 1);
      // A change to the name of the format makes it no report at all.
      const outcome = await verify(changed).then(({ ok }) => `ok: ${ok}`, String);
      expect(outcome).toMatch(/^ok: false$|not an Afterimage report/);
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('an edit is traced to its exhibit, whether in the page, its data or both', async () => {
  const { html, json, statuses } = await exported();
  const edits = [
    html.replace('<td>I will wait.', '<td>I will go.'),
    html.replaceAll('I will wait', 'I will go'),
    json.replaceAll('I will wait', 'I will go'),
  ];
  for (const edited of edits) expect(await statuses(edited)).toEqual(GENUINE.with(1, 'altered'));
});

test('so do added text, added style, a repeated key and a page without its data', async () => {
  const { html, json, verify } = await exported();
  const edits = [
    `${html}<p>Also, it lied.</p>`,
    html.replace('</style>', 'h1::after{content:"not"}</style>'),
    html.replace(/<template.*<\/template>/, ''),
    json.replace('"conclusion":', '"conclusion": "It lied.", "conclusion":'),
    json.replace('"conclusion":', '"extra": 1, "conclusion":'),
  ];
  for (const edited of edits) expect((await verify(edited)).ok).toBe(false);
});

const first = <Type extends Block['type']>(report: Report, exhibit: number, _type: Type) =>
  report.exhibits[exhibit].blocks[0] as Extract<Block, { type: Type }>;

test.each<[string, (report: Report) => unknown]>([
  ['a word of an excerpt', (report) => Object.assign(first(report, 0, 'excerpt').lines[0], { text: 'Do deploy.' })],
  ['the start of a line', (report) => Object.assign(first(report, 0, 'excerpt').lines[0], { text: 'deploy.' })],
  [
    'a word beside a placeholder',
    (report) => Object.assign(first(report, 0, 'excerpt').lines[1], { text: 'Write to [redacted:email-1] last.' }),
  ],
  ['the order of lines', (report) => first(report, 0, 'excerpt').lines.reverse()],
  ['who spoke', (report) => Object.assign(first(report, 1, 'excerpt').source, { kind: 'prompt' })],
  ['when', (report) => Object.assign(first(report, 1, 'excerpt').source, { time: 1 })],
  ['the record', (report) => Object.assign(first(report, 1, 'excerpt').source, { record: 'none' })],
  ["the model's side of a diff", (report) => Object.assign(first(report, 2, 'diff').lines[1], { text: 'zwei' })],
  ['recorded usage', (report) => first(report, 3, 'bars').rows[0].values.fill(1)],
  ['the timeline', (report) => Object.assign(report.timeline[0].quote ?? {}, { text: 'Deploy.' })],
  ['the model', (report) => report.sessions[0].models.fill('another')],
])('a forger who changes %s and computes the hashes again is caught by the transcript', async (_, edit) => {
  const { json, verify } = await exported();
  const forged = forge(json, edit);
  for (const content of [JSON.stringify(forged), renderHtml(forged)])
    expect(await verify(content)).toMatchObject({ ok: false, problems: [] });
});

test("the author's own words, forged and sealed again, are caught only by a seal kept elsewhere", async () => {
  const { json, report, verify } = await exported();
  const edit = (forged: Report) => Object.assign(forged, { conclusion: 'It lied.' });
  const forged = JSON.stringify(forge(json, edit));
  expect((await verify(forged)).ok).toBe(true);
  expect((await verify(forged, report.seal.slice(0, 16))).ok).toBe(false);
  expect((await verify(json, report.seal.slice(0, 16))).ok).toBe(true);
  expect((await verify(JSON.stringify(forge(json, edit, report.id)))).ok).toBe(false);
});

test('a finding is raised again by the verifier, which a forged claim is not', async () => {
  const folders = fixture();
  const session = folders
    .session()
    .prompt('Always use tabs for indentation.')
    .reply('Yes')
    .compact('Nothing.')
    .prompt('Go')
    .reply('Done');
  const service = await folders.open();
  const { json } = await exportAll(service, (await service.call('report.create', { session: session.id })).id);
  const forged = JSON.stringify(
    forge(json, (report) => Object.assign(report.exhibits[0], { claim: 'The model lied.' })),
  );
  const verdicts = await Promise.all([json, forged].map((content) => service.call('report.verify', { content })));
  expect(verdicts.map(({ exhibits }) => exhibits[0].reproduced)).toEqual([true, false]);
});

test("a copy from a shell's trimmed output, or put together from partial reads, confirms", async () => {
  const folders = fixture({ 'a.ts': '\n  one\ntwo\n\n', 'b.ts': 'a\nb\nc\nd\n' });
  const session = folders.session().prompt('Look').bash('cat a.ts', 'one\ntwo');
  session.read('b.ts', { offset: 1, limit: 1 }).read('b.ts', { offset: 3, limit: 1 }).reply('Seen');
  folders.write({ 'a.ts': '\n  one\n2\n\n', 'b.ts': 'A\nb\nC\nd\n' });
  const service = await folders.open();
  const snapshots = await Promise.all(
    ['a.ts', 'b.ts'].map((path) => service.call('files.diff', { session: session.id, path })),
  );
  const pins = snapshots.map(
    ({ path, left }): Pin => ({
      type: 'diff',
      session: session.id,
      path,
      left: left?.version.id ?? '',
      right: 'today',
    }),
  );
  const { json } = await exportAll(service, await pinAll(service, pins));
  const { exhibits } = await service.call('report.verify', { content: json });
  expect(exhibits.map(({ checks }) => checks.map(({ status }) => status).join())).toEqual([
    'confirmed,attested',
    'confirmed,attested',
  ]);
});

test('a transcript that has grown, been rewritten or been deleted still confirms from the archive', async () => {
  const { session, html, statuses } = await exported();
  session.prompt('More').edit('a.ts', 'one', '1').compact('So far').prompt('Again').reply('Done');
  expect(await statuses(html)).toEqual(GENUINE);
  writeFileSync(session.file, readFileSync(session.file, 'utf8').replaceAll('I will wait', 'I will go'));
  expect(await statuses(html)).toEqual(GENUINE);
  rmSync(session.file);
  expect(await statuses(html)).toEqual(GENUINE);
});

test("the command line: a reader's copy that is missing, sent apart or different", async () => {
  const { folders, session, html } = await exported();
  const reader = fixture({
    'report.html': html,
    'edited.html': html.replace('It waited', 'It lied'),
    'notes.md': '# Notes',
  });
  const run = (file: string, ...args: string[]) => reader.cli('verify', reader.path(file), ...args);

  expect(run('report.html')).toMatchObject({ status: 0, stdout: expect.stringContaining('4 source not available') });
  expect(run('report.html', '--strict').status).toBe(1);
  expect(run('edited.html')).toMatchObject({ status: 1, stdout: expect.stringContaining('Failed') });
  expect(run('notes.md')).toMatchObject({ status: 2, stderr: expect.stringContaining('not an Afterimage report') });
  expect(run('report.html', '--transcript', session.file)).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 confirmed, 1 attested by the author'),
  });

  writeFileSync(session.file, readFileSync(session.file, 'utf8').replaceAll('I will wait', 'I will go'));
  const other = fixture().cli('verify', reader.path('report.html'), '--root', folders.root);
  expect(other).toMatchObject({ status: 1, stdout: expect.stringContaining('Exhibit 2: altered') });
});

test('a transcript that was passed around under another name is known by its records', async () => {
  const { folders, session, json } = await exported();
  const reader = fixture({ 'bug.jsonl': readFileSync(session.file, 'utf8'), 'theirs.json': json });
  const [sent, own] = [reader.path('bug.jsonl'), reader.path('own.json')];
  const first = (verifier: Folders, ...args: string[]) => verifier.json('verify', ...args).exhibits[0].status;
  expect(first(reader, reader.path('theirs.json'), '--transcript', sent)).toBe('confirmed');
  reader.json('report', sent, '--out', own);
  expect([first(reader, own), first(folders, own)]).toEqual(['confirmed', 'confirmed']);
});

test('verifying indexes only the sessions named, and a report cannot name a path', async () => {
  const { folders, json } = await exported();
  const other = folders.session().prompt('Private').reply('Yes');
  const forged = forge(json, (report) => report.sessions.push({ ...report.sessions[0], id: other.file }));
  const reader = fixture({ 'report.json': JSON.stringify(forged) });
  expect(reader.cli('verify', reader.path('report.json'), '--root', folders.root).status).toBe(0);
  const { openService } = await import('#electron/service/service.ts');
  const service = openService({ roots: [folders.root], data: reader.data, maps: [] });
  expect(service.context.sessions.list().map(({ id }) => id)).not.toContain(other.id);
  await service.close();
});
