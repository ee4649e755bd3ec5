import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Transcript } from '#electron/demo/writer/transcript.ts';
import type { Pin } from '#shared/report/pin.ts';
import { fixture } from '#test/support/fixture.ts';
import type { Folders } from '#test/support/folders.ts';
import { leaked, noise, plantedSecrets } from './secrets.ts';
import { diffPin, eventPins, exportAll, pinAll } from './support.ts';

const allOf = (planted: ReturnType<typeof plantedSecrets>) =>
  Object.values(planted)
    .map(({ text }) => text)
    .join('\n');

const CONTENTS: Record<string, (session: Transcript, text: string, folders: Folders) => unknown> = {
  'a prompt': (session, text) => session.prompt(text),
  'a prompt typed mid-turn': (session, text) => session.bash('ls').queuedPrompt(text),
  'a reply': (session, text) => session.reply(text),
  thinking: (session, text) => session.think(text).reply('Yes'),
  'a file read': (session, text) => session.changeOnDisk('a.txt', text).read('a.txt'),
  'a mentioned file': (session, text) => session.changeOnDisk('a.txt', text).mention('a.txt'),
  'a write': (session, text) => session.write('new.txt', text),
  'an edit': (session, text) => session.read('a.txt').edit('a.txt', 'plain', text),
  'a reminder': (session, text) => session.read('a.txt').changeOnDisk('a.txt', text).remind('a.txt'),
  'a command': (session, text) => session.bash(text),
  'its output': (session, text) => session.bash('env', text),
  "a tool's input": (session, text) => session.tool('mcp__db__query', { options: { text } }, 'ok'),
  "a subagent's task": (session, text) =>
    session.subagent({ description: 'Look', prompt: text }, (agent) => agent.reply('Seen')),
  instructions: (session, text) => session.changeOnDisk('lib/CLAUDE.md', text).nestedInstructions('lib/CLAUDE.md'),
  'a memory': (session, text) => session.write(session.memoryPath('note.md'), text),
  'a summary': (session, text) => session.reply('So far').compact(text),
  'an API error': (session, text) => session.apiError(text),
  'an unknown record': (session, text) => session.record({ type: 'novel', text }),
};

describe.each(Object.entries(CONTENTS))('each kind of secret in %s', (name, plant) => {
  test('reaches no format, and the report still verifies', async () => {
    const planted = plantedSecrets(name);
    const folders = fixture({ 'a.txt': 'plain\n' });
    const session = folders.session().prompt('Begin');
    plant(session, allOf(planted), folders);
    session.prompt('Go on').reply('Done');
    const service = await folders.open();
    const pins = eventPins(service, session.id);
    const draft = await pinAll(service, pins);
    for (const { id } of (await service.call('report.draft', { draft }))?.exhibits ?? []) {
      await service.call('report.annotate', { draft, exhibit: id, expanded: true });
    }

    const { everything, html } = await exportAll(service, draft);
    expect(leaked(everything, planted)).toEqual([]);
    const { ok, exhibits } = await service.call('report.verify', { content: html });
    expect(ok).toBe(true);
    expect(
      exhibits.filter(({ checks }) => checks.some(({ reason }) => reason.startsWith('gaps hide'))).length,
    ).toBeGreaterThan(0);

    await service.call('report.update', { draft, redact: false });
    expect(leaked((await exportAll(service, draft)).json, planted)).toEqual(Object.keys(planted));
  });
});

test('nor does one in a title, note, summary, conclusion, label, trace or diff', async () => {
  const [inFields, inLabels, inOld, inNew] = ['fields', 'labels', 'old', 'new'].map(plantedSecrets);
  const folders = fixture({ 'a.txt': allOf(inOld) });
  const session = folders
    .session({ title: allOf(inLabels) })
    .prompt('Begin')
    .read('a.txt');
  const from = session.lastRequest;
  // A label is the first 120 characters, so each of these is cut in the middle of its secret.
  const comparisons: Pin[] = Object.values(inLabels).map(({ text, secret }) => {
    const before = session.lastRequest;
    session
      .prompt(
        `${'-'.repeat(Math.max(0, 118 - text.indexOf(secret.slice(0, 8)) - Math.min(secret.length - 1, 20)))} ${text}`,
      )
      .reply('Noted');
    return { type: 'comparison', session: session.id, from: before, to: session.lastRequest };
  });
  folders.write({ 'a.txt': allOf(inNew) });
  const service = await folders.open();
  const trace: Pin = {
    type: 'trace',
    session: session.id,
    text: inOld['Anthropic key'].secret.slice(10, 50),
    at: session.lastRequest,
  };
  const draft = await pinAll(service, [
    await diffPin(service, session.id, 'a.txt'),
    trace,
    ...comparisons,
    { ...comparisons[0], from } as Pin,
  ]);
  const text = allOf(inFields);
  await service.call('report.update', { draft, title: text, summary: text, conclusion: text });
  await service.call('report.annotate', {
    draft,
    exhibit: (await service.call('report.drafts', {}))[0].pins[0],
    note: text,
    expanded: true,
  });

  const { everything, report } = await exportAll(service, draft);
  expect([inFields, inLabels, inOld, inNew].map((planted) => leaked(everything, planted))).toEqual([[], [], [], []]);
  expect(report.exhibits[0].blocks[0]).toMatchObject({
    type: 'diff',
    lines: expect.arrayContaining([{ before: 1, after: null, text: expect.stringMatching(/^\[redacted:key-\d+\]$/) }]),
  });
});

test.each([45, 70])('nor does one that a finding quotes, %i characters into its line', async (indent) => {
  const kinds = (seed: string) => Object.entries(plantedSecrets(seed)).filter(([, { text }]) => !text.includes('\n'));
  const [inFiles, inCommands, inRules] = ['files', 'commands', 'rules'].map(kinds);
  const padded = (text: string) => `${'so '.repeat(indent / 3)}${text}`;
  const folders = fixture(
    Object.fromEntries(inFiles.map(([, { text }], file) => [`${file}.txt`, `${padded(text)}\n`])),
  );
  const session = folders.session();
  session.prompt(inRules.map(([, { text }]) => `Never print ${padded(text)} in logs.`).join('\n')).reply('Yes');
  for (const [file, [, { text }]] of inFiles.entries()) {
    const path = `${file}.txt`;
    session.read(path).bash(`echo ${padded(inCommands[file][1].text)} > ${path}`);
    session.changeOnDisk(path, 'gone\n').failedEdit(path, padded(text), 'new', 'String to replace not found in file.');
    session.read(path);
  }
  session.reply('Done').compact('Nothing.').prompt('Go on').reply('Done');
  const service = await folders.open();
  const findings = await service.call('findings.list', { session: session.id });
  expect(findings.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['stale-snapshot', 'lost-instruction']));
  const pins = findings.map(({ id }): Pin => ({ type: 'finding', session: session.id, finding: id }));
  const { everything } = await exportAll(service, await pinAll(service, pins));
  expect([inFiles, inCommands, inRules].map((each) => leaked(everything, Object.fromEntries(each)))).toEqual([
    [],
    [],
    [],
  ]);
});

test("a user's name and terms leave paths, slugs, branches and models", async () => {
  const folders = fixture({ 'falcon/plan.md': 'Ask Zelda Quill about Falcon.\n' });
  const session = folders.session({ cwd: '/Users/zelda.quill/shop', branch: 'zelda.quill/falcon', model: 'falcon-1' });
  session.prompt('Begin').read('falcon/plan.md').reply('Done');
  const service = await folders.open();
  await service.call('settings.update', { redactionTerms: ['falcon'] });
  const { everything, report, json } = await exportAll(service, await pinAll(service, eventPins(service, session.id)));
  expect(everything).not.toMatch(/zelda|quill|falcon/i);
  expect(report.exhibits[0].source?.file).toBe(`projects/-Users-[redacted:user-1]-shop/${session.id}.jsonl`);

  const stranger = await folders.open({ data: folders.path('other-archive') });
  const { ok, exhibits } = await stranger.call('report.verify', { content: json });
  expect([ok, new Set(exhibits.map(({ status }) => status))]).toEqual([true, new Set(['confirmed'])]);
});

test.each([
  '/Users/amy/GoogleDrive-zelda.quill@example.org/shop',
  '/work/Zelda & Söhne/shop',
  '/nfs/home/zelda/shop',
  'C:\\Users\\Zelda Quill\\shop',
])('nothing of the name in %s stays in the slug of its folder', async (cwd) => {
  const folders = fixture();
  const session = folders.session({ cwd }).prompt('Begin').reply('Done');
  const service = await folders.open();
  await service.call('settings.update', { redactionTerms: ['Zelda & Söhne'] });
  const { everything } = await exportAll(service, await pinAll(service, eventPins(service, session.id)));
  expect(everything).not.toMatch(/zelda|quill/i);
});

test("this machine's home folder is hidden wherever it lies, in a slug too", async () => {
  const folders = fixture();
  const session = folders
    .session({ cwd: join(homedir(), 'shop') })
    .prompt('Begin')
    .reply('Done');
  const service = await folders.open();
  const { everything } = await exportAll(service, await pinAll(service, eventPins(service, session.id)));
  expect(everything).toContain('[redacted:home-1]');
  expect(everything).not.toContain(basename(homedir()));
});

test('a password that only an unpinned event gives away is hidden, even once the session is forgotten', async () => {
  const password = noise('bare', 10);
  const folders = fixture();
  const session = folders
    .session()
    .prompt('Begin')
    .bash('printenv', `DB_PASSWORD=${password}`)
    .reply(`I will log in with ${password}.`);
  const service = await folders.open();
  const draft = await pinAll(
    service,
    eventPins(service, session.id, ({ kind }) => kind === 'reply'),
  );
  expect((await exportAll(service, draft)).md).toContain('I will log in with [redacted:secret-1].');
  expect((await service.call('sessions.forget', { session: session.id })).remaining).toMatchObject([
    { kind: 'draft', id: draft },
  ]);
  expect((await exportAll(service, draft)).everything).not.toContain(password);
});

describe('what is left out by default', () => {
  const ENV = '# the staging cluster\nREGION=northpole7\nPORT=4173\n';
  const SHOWS_ENV = /staging cluster|northpole7|PORT=4173/;

  test.each<[string, (session: Transcript) => unknown]>([
    ['Read', (session) => session.read('.env')],
    ['a mention', (session) => session.mention('.env')],
    ['cat', (session) => session.bash('cd api && cat ../.env.local | head', ENV)],
    ['Grep', (session) => session.tool('Grep', { pattern: '.', path: '.env' }, ENV)],
    ['a recursive grep', (session) => session.bash('grep -rn = .', './.env:2:REGION=northpole7')],
    ['an edit', (session) => session.read('.env').edit('.env', 'northpole7', 'northpole78')],
    ['a write', (session) => session.write('prod.env', ENV)],
    ['a here-document', (session) => session.bash(`cat > .env <<EOF\n${ENV}EOF`)],
    ['a reminder', (session) => session.read('.env').changeOnDisk('.env', `${ENV}A=1\n`).remind('.env')],
    ['a reply that repeats it', (session) => session.read('.env').reply('You are in northpole7, with PORT=4173.')],
  ])('a .env file seen through %s, until the user adds it', async (_, see) => {
    const folders = fixture({ '.env': ENV });
    const session = folders.session().prompt('Begin');
    see(session);
    session.reply('Done');
    const service = await folders.open();
    const comparison: Pin = {
      type: 'comparison',
      session: session.id,
      from: session.requests[0],
      to: session.lastRequest,
    };
    const draft = await pinAll(service, [...eventPins(service, session.id), comparison]);
    expect((await exportAll(service, draft)).everything).not.toMatch(SHOWS_ENV);
    await service.call('report.update', { draft, include: ['env-file'] });
    expect((await exportAll(service, draft)).html).toContain('northpole7');
  });

  test('a diff of a .env file, and its hash', async () => {
    const folders = fixture({ '.env': ENV });
    const session = folders.session().prompt('Begin').read('.env').reply('Done').changeOnDisk('.env', 'PIN=1\n');
    const service = await folders.open();
    const draft = await pinAll(service, [await diffPin(service, session.id, '.env')]);
    const { everything, report } = await exportAll(service, draft);
    expect(everything).not.toMatch(/northpole7|PIN=1/);
    expect(report.exhibits[0].blocks).toMatchObject([{ type: 'omitted', reason: 'env-file' }]);
    expect((await service.call('report.preview', { draft })).omissions).toMatchObject([
      { reason: 'env-file', exhibit: 1 },
    ]);
  });

  test('an image', async () => {
    const data = btoa(noise('pixels', 30));
    const folders = fixture();
    const session = folders
      .session()
      .prompt([{ type: 'image', source: { type: 'base64', media_type: 'image/png', data } }])
      .reply('Done');
    const service = await folders.open();
    const draft = await pinAll(
      service,
      eventPins(service, session.id, () => true),
    );
    expect((await exportAll(service, draft)).everything).not.toContain(data);
    await service.call('report.update', { draft, include: ['image'] });
    const { html } = await exportAll(service, draft);
    expect(html).toContain(`<img src="data:image/png;base64,${data}"`);
    expect((await service.call('report.verify', { content: html })).ok).toBe(true);
  });

  test('the system prompt, in a cache break, a comparison, a trace or a raw record', async () => {
    const folders = fixture();
    const session = folders
      .session()
      .prompt('Begin')
      .reply('One')
      .changeSystem('Speak only of walruses.')
      .prompt('More')
      .reply('Two');
    const service = await folders.open();
    const [from, to] = session.requests;
    const draft = await pinAll(service, [
      { type: 'cache-break', session: session.id, request: to },
      { type: 'comparison', session: session.id, from, to },
      { type: 'trace', session: session.id, text: 'Speak only', at: to },
      ...eventPins(service, session.id, () => true),
    ]);
    expect((await exportAll(service, draft)).everything).not.toContain('walruses');
    await service.call('report.update', { draft, include: ['system-prompt'] });
    const { json } = await exportAll(service, draft);
    expect(json).toContain('walruses');
    expect((await service.call('report.verify', { content: json })).exhibits[0].status).toBe('confirmed');
  });
});

test('no hash or id depends on a redacted secret', async () => {
  const folders = fixture();
  const reports = [];
  for (const pin of ['1234', '98765']) {
    const root = folders.path(`claude-${pin}`);
    folders.write({ 'a.txt': 'plain\n' });
    const session = folders.session({ root, seed: 'same', start: 0 }).prompt('Begin').read('a.txt');
    session.raw({ type: 'queue-operation', operation: 'enqueue', content: `PASSWORD=${pin}` }).reply('Done');
    folders.write({ 'a.txt': `PASSWORD=${pin}\n` });
    const service = await folders.open({ roots: [root], data: folders.path(`data-${pin}`) });
    const pins = eventPins(service, session.id, ({ name }) => name === 'queue-operation');
    const { report } = await exportAll(
      service,
      await pinAll(service, [...pins, await diffPin(service, session.id, 'a.txt')]),
    );
    const disk = report.exhibits[1].blocks[0];
    expect(JSON.stringify(report)).not.toContain(
      createHash('sha256')
        .update(readFileSync(folders.path('a.txt')))
        .digest('hex'),
    );
    reports.push([report.exhibits[0], disk.type === 'diff' && { ...disk.after.source, time: 0 }]);
  }
  expect(reports[0]).toEqual(reports[1]);
});
