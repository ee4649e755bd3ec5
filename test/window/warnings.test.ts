import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';

test('a session’s count of warnings follows its own findings, without a visit to the home screen', async () => {
  const folders = fixture({
    'package.json': '{"packageManager": "pnpm@10.0.0", "scripts": {"build": "tsc"}}',
    'pnpm-lock.yaml': '',
  });
  const { id: session, file } = folders.session().prompt('Build it').reply('Built');
  const memory = join(file, '../memory/MEMORY.md');
  folders.write({ [memory]: '- Always build with `npm run build`.\n' });
  const { call } = await folders.open();
  const count = async () => {
    await call('findings.list', { session });
    return (await call('sessions.list', {}))[0].warnings;
  };
  expect(await count()).toBe(1);
  rmSync(memory);
  await expect.poll(count, { timeout: 20_000 }).toBe(0);
});
