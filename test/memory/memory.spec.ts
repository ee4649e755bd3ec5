import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Folders } from '#test/support/folders.ts';
import { expect, expectAccessible, test } from '#test/support/window.ts';
import { BUILD_LINE, memoryPath, REVIEWS_LINE, story } from './support.ts';

let f: Folders;
test.beforeEach(() => {
  f = new Folders();
});
test.afterEach(() => f.remove());

test('from the npm command to the note, its author, its retirement and a passing row', async ({ openWindow }) => {
  const { misled, first } = story(f);
  const { page } = await openWindow({ roots: [f.root], session: misled.id });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });

  await test.step('the command leads to the note and to the session that wrote it', async () => {
    await page
      .getByRole('grid', { name: 'Timeline' })
      .getByRole('row')
      .filter({ hasText: 'npm run build' })
      .last()
      .click();
    await inspector.getByRole('button', { name: 'Explain this command' }).click();
    await expect(inspector.getByRole('button', { name: 'Set things up' })).toBeVisible();
    await inspector.getByRole('button', { name: 'build.md', exact: true }).first().click();
  });

  const note = page.getByRole('region', { name: 'build.md', exact: true });
  await test.step('the note shows both sides, its origin and what followed', async () => {
    await expect(note.getByRole('article')).toContainText('Build with npm');
    await expect(note.getByRole('article')).toContainText('"packageManager": "pnpm@9.12.0"');
    await expect(note).toContainText('Remember that we build with npm');
    await expect(note).toContainText(`main at ${first}`);
    await expect(note.getByRole('row').filter({ hasText: 'Body read' })).toContainText('npm run build');
    await expectAccessible(page);
  });

  await test.step('it is retired, once Claude Code has exited', async () => {
    const running = join(f.root, 'sessions', `${process.pid}.json`);
    f.write({ [running]: JSON.stringify({ pid: process.pid, cwd: f.workspace }) });
    await note.getByRole('button', { name: 'Retire…' }).click();
    const dialog = page.getByRole('dialog');
    const retire = dialog.getByRole('button', { name: 'Retire', exact: true });
    await expect(dialog).toContainText('Claude Code is running');
    await expect(retire).toBeDisabled();
    await expectAccessible(page);
    rmSync(running);
    await dialog.getByRole('button', { name: 'Check again' }).click();
    await retire.click();
    await expect(note).toContainText('build.md was retired');
    await expect(note.locator('.monaco-diff-editor')).toContainText('Build with npm');
    expect(existsSync(memoryPath(f, 'build.md'))).toBe(false);
    expect(readFileSync(memoryPath(f, 'MEMORY.md'), 'utf8')).toBe(REVIEWS_LINE);
  });

  await test.step('a new session passes', async () => {
    await note.getByRole('button', { name: 'Is it gone?' }).click();
    await expect(page.getByText('No session has run since the fix')).toBeVisible();
    await expect(page.getByLabel('Expected command')).toHaveValue('pnpm run build');
    f.session({ start: Date.now(), title: 'Build again' })
      .prompt('Build it.')
      .bash('pnpm run build', 'built')
      .reply('Built.');
    const row = page
      .getByRole('grid', { name: 'Regression table' })
      .getByRole('row')
      .filter({ hasText: 'Build again' });
    await expect(row).toContainText('Pass');
    await expect(row).toContainText('pnpm run build');
    await expectAccessible(page);
  });

  await test.step('the misled session still shows what it had loaded, against the disk', async () => {
    await page.getByText('What was loaded', { exact: true }).click();
    await page.getByRole('grid', { name: 'Loaded' }).getByRole('row').filter({ hasText: 'MEMORY.md' }).click();
    await expect(inspector.locator('.monaco-diff-editor')).toContainText('build with npm');
    await expectAccessible(page);
  });

  await test.step('undo brings the note and its warning back', async () => {
    await page.getByText('Notes', { exact: true }).click();
    await page.getByRole('button', { name: 'Undo' }).click();
    await expect(
      page.getByRole('grid', { name: 'Auto memory' }).getByRole('row').filter({ hasText: 'build.md' }),
    ).toContainText('Stale');
    await expectAccessible(page);
  });

  await test.step('a single line of the index can be retired too', async () => {
    await page.getByRole('grid', { name: 'Auto memory' }).getByRole('row').filter({ hasText: 'MEMORY.md' }).click();
    await page.getByRole('button', { name: 'Retire a line…' }).click();
    await page.getByRole('dialog').getByRole('combobox').selectOption('2');
    await page.getByRole('dialog').getByRole('button', { name: 'Retire', exact: true }).click();
    await expect(page.getByText('A line of MEMORY.md was retired')).toBeVisible();
    expect(readFileSync(memoryPath(f, 'MEMORY.md'), 'utf8')).toBe(BUILD_LINE);
  });

  await test.step('the finding opens on its note, wherever the view was left', async () => {
    await page.getByText('Regression', { exact: true }).click();
    await page.getByText('The memory build.md says to use npm').first().click();
    await expect(note).toBeVisible();
  });
});
