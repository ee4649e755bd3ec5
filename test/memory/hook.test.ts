import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Transcript } from '#electron/demo/writer/transcript.ts';
import { answerHook } from '#electron/hook/hook.ts';
import { fixture } from '#test/support/fixture.ts';
import type { Folders } from '#test/support/folders.ts';
import { note, PNPM, story } from './support.ts';

async function context(f: Folders, session: Transcript, event: string, fields = {}) {
  const input = { hook_event_name: event, transcript_path: session.file, cwd: f.workspace, ...fields };
  const answer = await answerHook(JSON.stringify(input), { roots: [], maps: [], data: f.data });
  const output = answer && JSON.parse(answer).hookSpecificOutput;
  if (output) expect(output.hookEventName).toBe(event);
  return output?.additionalContext ?? null;
}

const added = (text: string) => [{ type: 'hook_additional_context', content: [text] }, text] as const;

describe('on a prompt', () => {
  test('names the files that changed since they were read, once', async () => {
    const f = fixture({
      'a.ts': 'one\n',
      'b.ts': 'two\n',
      'c.ts': 'three\n',
      'long.ts': '1\n2\n3\n',
      'own.ts': 'old\n',
    });
    const s = f
      .session({ start: Date.now() + 60_000 })
      .prompt('Look.')
      .read('a.ts')
      .read('b.ts')
      .read('c.ts')
      .read('long.ts', { offset: 1, limit: 1 });
    s.read('own.ts').edit('own.ts', 'old', 'new').reply('Seen.');
    expect(await context(f, s, 'UserPromptSubmit')).toBeNull();

    f.write({ 'a.ts': 'changed\n', 'c.ts': 'three\r\n', 'long.ts': '1\n2\nchanged\n' });
    rmSync(f.path('b.ts'));
    const told = await context(f, s, 'UserPromptSubmit');
    expect(told.split('\n').slice(1)).toEqual(['- a.ts (changed)', '- b.ts (deleted)']);
    s.prompt('Go on.')
      .attachment(...added(told))
      .reply('Noted.');
    expect(await context(f, s, 'UserPromptSubmit')).toBeNull();
    expect(existsSync(f.data)).toBe(false);
  });

  test('is silent about the frontmatter that Claude Code stamps on a note', async () => {
    const f = fixture();
    const s = f.session().prompt('Remember.');
    s.write(s.memoryPath('a.md'), note('Small pull requests.')).reply('Saved.');
    f.write({ [s.memoryPath('a.md')]: note('Small pull requests.').replace('type:', 'metadata:\n  type:') });
    expect(await context(f, s, 'UserPromptSubmit')).toBeNull();
  });

  test("leaves out a subagent's reads, but not a copy that lives on in a summary", async () => {
    const f = fixture({ 'a.ts': 'one\n', 'b.ts': 'two\n' });
    const s = f
      .session()
      .prompt('Look.')
      .read('a.ts')
      .reply('Seen.')
      .prompt('More.')
      .reply('Yes.')
      .compact('Looked around.');
    s.prompt('Ask.')
      .subagent({ description: 'Look', prompt: 'Look' }, (agent) => agent.read('b.ts').reply('Seen.'))
      .reply('Done.');
    f.write({ 'a.ts': 'changed\n', 'b.ts': 'changed\n' });
    expect(await context(f, s, 'UserPromptSubmit')).toMatch(/them\.\n- a\.ts \(changed\)$/);
  });
});

describe('at session start', () => {
  test('names stale memories, before any transcript exists', async () => {
    const f = fixture();
    story(f);
    const s = f.session();
    expect(await context(f, s, 'SessionStart', { source: 'startup' })).toMatch(
      /build\.md says to use npm, but the repository uses pnpm/,
    );
    f.json('memory', 'retire', 'build', f.workspace, '--yes');
    expect(await context(f, s, 'SessionStart', { source: 'startup' })).toBeNull();
  });

  test('after a compaction, quotes what was lost; if the summary came too late, the next prompt does', async () => {
    const f = fixture();
    const s = f
      .session()
      .prompt('Always indent with tabs. Never mock the database.')
      .reply('Understood.')
      .prompt('Add a cart.')
      .reply('Added.');
    s.compact('The user wants a cart. Never mock the database.');
    const told = await context(f, s, 'SessionStart', { source: 'compact' });
    expect(told).toContain('indent with tabs');
    expect(told).not.toContain('database');
    expect(await context(f, s, 'UserPromptSubmit')).toBe(told);
    s.attachment(...added(told));
    expect(await context(f, s, 'UserPromptSubmit')).toBeNull();
  });
});

describe('the command', () => {
  const cli = join(import.meta.dirname, '..', '..', 'electron', 'cli', 'cli.ts');
  const hook = (input: string, ...args: string[]) =>
    spawnSync(process.execPath, [cli, 'hook', ...args], { input, encoding: 'utf8' });

  test('blocks through its JSON, with status 0', () => {
    const input = {
      hook_event_name: 'PreToolUse',
      tool_name: 'Bash',
      tool_input: { command: 'npm ci' },
      cwd: fixture(PNPM).workspace,
    };
    const { status, stdout } = hook(JSON.stringify(input));
    expect([status, JSON.parse(stdout).hookSpecificOutput]).toMatchObject([
      0,
      { hookEventName: 'PreToolUse', permissionDecision: 'deny' },
    ]);
  });

  test.each([
    ['not json'],
    ['{"hook_event_name":"Stop"}'],
    ['{"hook_event_name":"UserPromptSubmit","transcript_path":"/"}'],
    ['{}', '--unknown'],
  ])('says nothing and exits 0 on %s', (input, ...args) => {
    expect(hook(input, ...args)).toMatchObject({ status: 0, stdout: '' });
  });

  test('prints the settings to add', () => {
    const { hooks } = JSON.parse(hook('', '--settings', '--data', "/tmp/Ann's data").stdout);
    expect(Object.keys(hooks)).toEqual(['SessionStart', 'UserPromptSubmit', 'PreToolUse']);
    expect(hooks.PreToolUse).toMatchObject([
      {
        matcher: 'Bash',
        hooks: [
          { type: 'command', command: expect.stringMatching(/afterimage\.js'? hook --data '.*Ann'\\''s data'$/) },
        ],
      },
    ]);
  });
});
