import { execFileSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { NEW, NEW_LINE, OLD, OLD_LINE, PATCH } from './order.ts';

const REFUSED = 'File has been modified since read, either by the user or by a linter.';

async function story(work, options = {}) {
  const folders = fixture({ 'order.ts': OLD });
  const session = folders.session(options).prompt('How is a total worked out?');
  work(session, folders);
  session.reply('Done.');
  const service = await folders.open();
  const findings = async () =>
    (await service.call('findings.list', { session: session.id })).filter(({ kind }) => kind === 'stale-snapshot');
  const lifeline = () => service.call('files.lifeline', { session: session.id, path: 'order.ts' });
  return { folders, session, service, findings, lifeline };
}

const readThenChanged = (s) =>
  s.read('order.ts').reply('It sums.').idle(10).changeOnDisk('order.ts', NEW).idle(10).prompt('Round it.');

const steps = ({ chain }) => chain.map(({ step, happened }) => [step, happened]);

describe.each(['A', 'B', 'C', 'D'])('generation %s', (generation) => {
  test('an edit from an outdated copy is one warning, with its chain', async () => {
    const { findings, lifeline, folders } = await story(
      (s) =>
        readThenChanged(s).reply(PATCH).prompt('Apply it.').edit('order.ts', OLD_LINE, 'return 0;').read('order.ts'),
      { generation },
    );
    expect(await findings()).toMatchObject([{ severity: 'warning', path: folders.path('order.ts'), quote: OLD_LINE }]);
    const [stretch, ...others] = (await lifeline()).stretches;
    expect(others).toEqual([]);
    expect(steps(stretch)).toEqual([
      ['entered', true],
      ['changed', true],
      ['reminder', false],
      ['acted', true],
      ['acted', true],
      ['reread', true],
      ['context', true],
    ]);
    // The reply may have come before the change, for all that the log shows.
    expect(stretch.chain.filter(({ step }) => step === 'acted').map(({ evidence }) => evidence)).toEqual([
      'unverified',
      'recorded',
    ]);
    expect([stretch.after.position, stretch.by.position, stretch.until?.position]).toEqual([1, 4, 5]);
  });

  test("the model's own edits, a misremembered line and a later change are no finding", async () => {
    const { findings, lifeline, folders } = await story(
      (s) =>
        s
          .read('order.ts')
          .say(PATCH)
          .edit('order.ts', OLD_LINE, NEW_LINE)
          .edit('order.ts', OLD_LINE, 'again')
          .edit('order.ts', 'never there', 'x')
          .say(PATCH)
          .read('order.ts'),
      { generation },
    );
    folders.write({ 'order.ts': 'later\n' });
    expect(await findings()).toEqual([]);
    expect((await lifeline()).stretches).toMatchObject([{ duringSession: false, uses: [] }]);
  });
});

test('an edit that goes through over a stale copy is a warning', async () => {
  const { findings } = await story((s) => readThenChanged(s).edit('order.ts', 'db.find(id)', 'db.get(id)'));
  expect(await findings()).toMatchObject([{ severity: 'warning', title: expect.stringContaining('went through') }]);
});

test('after a reminder, patching the old text is a warning and patching the new is not', async () => {
  const told = (s) => readThenChanged(s).remind('order.ts');
  const stale = await story((s) => told(s).edit('order.ts', OLD_LINE, 'return 0;'));
  expect(await stale.findings()).toMatchObject([
    { severity: 'warning', title: expect.stringContaining('no longer in order.ts') },
  ]);
  expect(steps((await stale.lifeline()).stretches[0])).toContainEqual(['reminder', true]);
  const fresh = await story((s) => told(s).edit('order.ts', NEW_LINE, 'return 0;'));
  expect(await fresh.findings()).toEqual([]);
});

test('an old format leaves it open whether a reminder was sent', async () => {
  const { lifeline } = await story(
    (s) =>
      s
        .write('order.ts', OLD)
        .reply('Written.')
        .changeOnDisk('order.ts', NEW)
        .prompt('Go on.')
        .remind('order.ts')
        .edit('order.ts', OLD_LINE, 'x'),
    { generation: 'A' },
  );
  expect((await lifeline()).stretches[0].chain[2]).toMatchObject({
    step: 'reminder',
    happened: null,
    evidence: 'unverified',
  });
});

test('a copy that compaction had dropped still counts', async () => {
  const { findings, lifeline } = await story((s) =>
    s
      .read('order.ts')
      .reply('It sums.')
      .compact('We looked at totals.')
      .changeOnDisk('order.ts', NEW)
      .prompt('Round it.')
      .failedEdit('order.ts', OLD_LINE, 'x', REFUSED),
  );
  expect(await findings()).toMatchObject([{ severity: 'warning' }]);
  expect(steps((await lifeline()).stretches[0]).at(-1)).toEqual(['context', false]);
});

test.each([
  ['lacks its text', NEW, ['warning']],
  ['is as it was', OLD, []],
  ['has changed elsewhere', `${OLD}// more\n`, []],
])('an edit refused as unread after a compaction, where the file then %s', async (_, text, severities) => {
  const { findings } = await story((s) =>
    s
      .read('order.ts')
      .reply('It sums.')
      .compact('We looked at totals.')
      .changeOnDisk('order.ts', text)
      .prompt('Round it.')
      .failedEdit('order.ts', OLD_LINE, 'x', 'File has not been read yet. Read it first before writing to it.')
      .read('order.ts'),
  );
  expect((await findings()).map(({ severity }) => severity)).toEqual(severities);
});

test('a reminder that is cut short dates a change to lines that it does not show', async () => {
  const snippet = `1\t${OLD.split('\n')[0]}\n\n... [6 lines truncated] ...`;
  const { lifeline } = await story((s) =>
    readThenChanged(s).attachment({ type: 'edited_text_file', filename: 'order.ts', snippet }, 'x').read('order.ts'),
  );
  const { stretches } = await lifeline();
  expect(stretches.map(steps)[0]).toContainEqual(['reminder', true]);
  expect(stretches).toHaveLength(1);
});

test('a refusal proves a copy that the log does not show', async () => {
  const { findings } = await story((s) => s.failedEdit('order.ts', OLD_LINE, 'x', REFUSED).read('order.ts'), {
    generation: 'A',
  });
  expect(await findings()).toMatchObject([
    { severity: 'warning', detail: expect.stringContaining('at some time before') },
  ]);
});

test('a file that was only touched is no finding', async () => {
  const { findings, lifeline } = await story((s) =>
    s.read('order.ts').failedEdit('order.ts', OLD_LINE, 'x', REFUSED).read('order.ts'),
  );
  expect(await findings()).toEqual([]);
  expect((await lifeline()).stretches).toEqual([]);
});

test.each([
  ["sed -i 's/a/b/' order.ts", NEW, 'note'],
  ['git stash pop', NEW, 'note'],
  ['npx prettier --write .', OLD.replaceAll('\t', '  ').replace('sum + item', 'sum+item'), 'note'],
  ['true', OLD.replace('sum + item', 'sum+item'), 'note'],
  ['npx prettier --write .', NEW, 'warning'],
  ["sed -i 's/a/b/' cart.ts", NEW, 'warning'],
  ['grep -n "URL format" order.ts', NEW, 'warning'],
  ['git checkout -b rounding', NEW, 'warning'],
])('a change after %s is weighed by whether that can explain it', async (command, text, severity) => {
  const { findings } = await story((s) =>
    s.read('order.ts').bash(command).changeOnDisk('order.ts', text).edit('order.ts', OLD_LINE, 'x').read('order.ts'),
  );
  expect(await findings()).toMatchObject([{ severity }]);
});

test('quoting what a subagent replaced is a warning, unless the reply shows the new text too', async () => {
  const delegated = (s) =>
    s
      .read('order.ts')
      .subagent({ description: 'Discounts', prompt: 'Add them.' }, (agent) =>
        agent.read('order.ts').edit('order.ts', OLD_LINE, NEW_LINE).reply('Added.'),
      );
  const stale = await story((s) => delegated(s).say(PATCH));
  expect(await stale.findings()).toMatchObject([
    { severity: 'warning', quote: OLD_LINE, detail: expect.stringContaining('a subagent') },
  ]);
  const aware = await story((s) => delegated(s).say(`\`\`\`diff\n-${OLD_LINE}\n+${NEW_LINE}\n\`\`\``));
  expect(await aware.findings()).toEqual([]);
});

test.each([
  ['Changed it.', 'It calls `items.reduce`.', ['warning']],
  ['Dropped items.reduce.', 'It no longer calls `items.reduce`.', []],
  ['Changed it.', 'It calls `applyDiscount` in place of `items.reduce`.', []],
  ['Changed it.', 'It is in `calculateTotal`.', []],
])("after a subagent's edit and its report “%s”, the words “%s” are weighed", async (report, answer, severities) => {
  const { findings } = await story((s) =>
    s
      .read('order.ts')
      .subagent({ description: 'Discounts', prompt: 'Add them.' }, (agent) =>
        agent.read('order.ts').edit('order.ts', OLD_LINE, NEW_LINE).reply(report),
      )
      .reply('Handed over.')
      .prompt('What does it do now?')
      .say(answer),
  );
  expect((await findings()).map(({ severity }) => severity)).toEqual(severities);
});

test('a quote that a later read shows to be gone is a note, since the change may have come after it', async () => {
  const { findings } = await story((s) =>
    readThenChanged(s).reply(PATCH).prompt('That is not there.').read('order.ts'),
  );
  expect(await findings()).toMatchObject([{ severity: 'note', evidence: 'unverified', quote: OLD_LINE }]);
});

test('a suggestion that the user then applied by hand is no finding', async () => {
  const { findings } = await story((s) =>
    s
      .read('order.ts')
      .reply(PATCH)
      .changeOnDisk('order.ts', OLD.replace(OLD_LINE, 'return Math.round(sumOfPrices(items));'))
      .prompt('Applied.')
      .read('order.ts'),
  );
  expect(await findings()).toEqual([]);
});

test("a file's modification time can show a change that the log never does, and an observation keeps that", async () => {
  const { findings, lifeline, folders, service, session } = await story((s) => readThenChanged(s).say(PATCH));
  const saved = new Date((await lifeline()).versions[0].time + 600_000);
  folders.write({ 'order.ts': `${NEW}\n` });
  utimesSync(folders.path('order.ts'), saved, saved);
  expect(await findings()).toMatchObject([{ severity: 'warning', evidence: 'inferred', quote: OLD_LINE }]);
  expect((await service.call('files.list', { session: session.id })).files[0].spans).toMatchObject([{ uses: [2] }]);

  folders.write({ 'order.ts': 'rewritten since\n' });
  utimesSync(folders.path('order.ts'), new Date(+saved + 86_400_000), new Date(+saved + 86_400_000));
  expect(await findings()).toHaveLength(1);
});

test('a commit narrows the bounds, and any two versions can be compared', async () => {
  const commit = (folders, time, text) => {
    const date = `${Math.floor(time / 1000)} +0000`;
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const git = (...args) =>
      execFileSync(
        'git',
        ['-C', folders.workspace, '-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args],
        { env },
      );
    folders.write({ 'order.ts': text });
    git('init', '-q');
    git('add', '.');
    git('commit', '-qm', 'Change the total');
  };
  const { folders, lifeline, service, session } = await story((s) =>
    readThenChanged(s).reply(PATCH).prompt('Apply it.').edit('order.ts', OLD_LINE, 'x').read('order.ts'),
  );
  const read = (await lifeline()).versions[0].time;
  commit(folders, read - 60_000, OLD);
  commit(folders, read + 600_000, NEW);

  const {
    stretches: [stretch],
    versions,
  } = await lifeline();
  expect(stretch.by.position).toBe(2);
  expect(stretch.chain[3]).toMatchObject({ title: 'A reply quoted the old copy', evidence: 'inferred' });
  expect(versions.map(({ side, origin, revision }) => `${side} ${origin} ${revision}`)).toEqual([
    'disk read 1',
    'model read 1',
    'disk commit 2',
    'disk refusal null',
    'disk read 2',
    'model read 2',
    'disk today 2',
  ]);
  const compared = await service.call('files.compare', {
    session: session.id,
    path: 'order.ts',
    left: stretch.copy,
    right: stretch.disk,
  });
  expect(compared).toMatchObject({ status: 'changed', left: { text: OLD }, right: { text: NEW } });
  expect(folders.json('diff', session.id, 'order.ts', '--versions', '3', '6').status).toBe('same');
  expect(folders.cli('files', session.id, 'order.ts').stdout).toContain('No reminder was sent');
});

test('a file-history backup is a version on disk that the model never held', async () => {
  const folders = fixture({ 'order.ts': OLD });
  const session = folders.session().prompt('Look.').read('order.ts').reply('Read.').idle(10);
  const backupTime = new Date(Date.UTC(2026, 10, 2, 9, 5)).toISOString();
  folders.write({ [`${folders.root}/file-history/${session.id}/abc@v2`]: NEW });
  session.raw({
    type: 'file-history-snapshot',
    snapshot: { trackedFileBackups: { 'order.ts': { backupFileName: 'abc@v2', backupTime } } },
  });
  session.prompt('Go on.').reply('Done.');
  const service = await folders.open();
  const { versions, stretches } = await service.call('files.lifeline', { session: session.id, path: 'order.ts' });
  expect(versions.filter(({ revision }) => revision === 2)).toMatchObject([{ side: 'disk', origin: 'backup' }]);
  expect(stretches).toMatchObject([{ duringSession: true, by: { position: 2 } }]);
});

test("a rewound edit that stayed on disk outdates the live branch's copy", async () => {
  const { lifeline } = await story((s) =>
    s
      .read('order.ts')
      .reply('Read.')
      .prompt('Try it.')
      .edit('order.ts', OLD_LINE, NEW_LINE)
      .reply('Tried.')
      .rewind()
      .prompt('No.'),
  );
  expect((await lifeline()).stretches).toMatchObject([
    { chain: [{}, { detail: expect.stringContaining('rewound') }, {}, {}, {}] },
  ]);
});
