import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeDemo } from '#electron/demo/demo.ts';
import { fixture } from '#test/support/fixture.ts';

test('each story raises the warnings it is told for, and no others', async () => {
  const { call, context } = await fixture().open();
  const { sessions } = await call('demo.open', {});
  await context.sessions.analyse();
  const warnings = {};
  for (const [story, session] of Object.entries(sessions)) {
    const findings = await call('findings.list', { session });
    warnings[story] = [
      ...new Set(findings.filter(({ severity }) => severity === 'warning').map(({ kind }) => kind)),
    ].sort();
  }
  expect(warnings).toEqual({
    stalePatch: ['stale-snapshot'],
    lostRule: ['broken-instruction', 'lost-instruction'],
    cacheBreak: ['cache-break'],
    memoryWritten: [],
    memoryMisled: ['stale-memory'],
    memoryMisledAgain: ['stale-memory'],
    memoryPassed: [],
    healthy: [],
  });
  expect((await call('sessions.list', {})).map(({ demo }) => demo)).toEqual(Array(8).fill(true));
});

test('the command indexes none of the real sessions', async () => {
  const folders = fixture();
  folders.session().prompt('Private').reply('Yes');
  const { root } = folders.json('demo');
  const { context } = await folders.open({ roots: [root] });
  expect(context.sessions.list()).toHaveLength(8);
  const { openService } = await import('#electron/service/service.ts');
  const real = openService({ roots: [folders.root], data: folders.data, maps: [] });
  expect(real.context.sessions.list()).toEqual([]);
  await real.close();
});

test('a change to the demo stays until it is reset', () => {
  const { data } = fixture();
  const guide = join(writeDemo(data).workspaces.shop, 'CLAUDE.md');
  writeFileSync(guide, 'Mine');
  writeDemo(data);
  expect(readFileSync(guide, 'utf8')).toBe('Mine');
  writeDemo(data, true);
  expect(readFileSync(guide, 'utf8')).toMatch(/^# Shop/);
});

test("a folder named demo that is the user's own is left alone", () => {
  const { data } = fixture();
  const own = join(data, 'demo', 'slides.md');
  mkdirSync(join(data, 'demo'), { recursive: true });
  writeFileSync(own, '');
  expect(() => writeDemo(data, true)).toThrow(/not the demo's/);
  expect(existsSync(own)).toBe(true);
});
