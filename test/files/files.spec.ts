import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { Folders } from '#test/support/folders.ts';
import { expect, expectAccessible, goTo, test } from '#test/support/window.ts';
import { NEW, OLD, OLD_LINE, PATCH, rows } from './order.ts';

let folders: Folders;

test.beforeEach(() => {
  folders = new Folders({ 'order.ts': OLD, 'data.txt': rows(40) });
});

test.afterEach(() => folders.remove());

test('leads from a bad suggestion to its stale read, its trace and its lifeline', async ({ openWindow }) => {
  const session = folders
    .session()
    .prompt('Look.')
    .read('order.ts')
    .read('data.txt', { offset: 10, limit: 5 })
    .reply('Read.');
  session.changeOnDisk('order.ts', NEW).prompt('Round it.').remind('order.ts').reply(PATCH);
  session.prompt('Apply it.').edit('order.ts', OLD_LINE, 'return 0;').read('order.ts').reply('It had changed.');
  const { page } = await openWindow({ roots: [folders.root], route: `#/session/${session.id}/timeline` });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  const suggestion = page.getByRole('row').filter({ hasText: 'sumOfPrices' });

  await expect(suggestion.locator('[data-token="deletion"]')).toContainText(OLD_LINE);
  await suggestion.click();
  await inspector.getByRole('button', { name: 'Outdated source' }).click();
  await expect(inspector).toContainText("The file on disk differs from the model's copy");
  await expect(inspector.locator('.monaco-diff-editor')).toContainText('applyDiscount');
  folders.write({ 'order.ts': OLD });
  await expect(inspector).toContainText("The model's copy matches the file on disk");
  folders.write({ 'order.ts': NEW });

  await suggestion.click();
  await inspector.getByRole('button', { name: 'Explain this reply' }).click();
  await expect(inspector.getByRole('listitem').first()).toContainText(/Read order\.ts\s*outdated/);
  await expect(inspector.getByRole('article')).toContainText('no longer in the file');
  await expectAccessible(page);

  await suggestion.getByText('calculateTotal', { exact: true }).selectText();
  await page.getByRole('button', { name: 'Where did this come from?' }).click();
  const stale = inspector.getByRole('listitem').filter({ hasText: /Read order\.ts\s*outdated/ });
  await expect(stale).toContainText('export function calculateTotal');
  await expectAccessible(page);

  await stale.getByRole('button', { name: 'Lifeline' }).click();
  await expect(inspector.getByRole('listitem')).toContainText([
    /entered the history/,
    /changed on disk/,
    /A reminder was sent/,
    /quoted/,
    /no longer there/,
    /read again/,
    /still in the context/,
  ]);
  await expect(page.locator('.monaco-diff-editor')).toContainText('applyDiscount');
  await expectAccessible(page);

  await page.getByRole('grid', { name: 'Files' }).press('ArrowDown');
  await expect(page.getByRole('status').filter({ hasText: 'Only lines 10–14' })).toBeVisible();
  await expect(page.locator('.monaco-diff-editor')).toContainText(/never.seen/);
  await page.getByRole('searchbox', { name: 'Filter 2 files' }).fill('nothing');
  await expect(page.getByText('No file matches')).toBeVisible();
});

test('locates a project that has moved', async ({ openWindow }) => {
  const session = folders.session().prompt('Look.').read('order.ts').reply('Read.');
  const idle = folders.session().prompt('Hello.').reply('Hello.');
  const moved = join(folders.base, 'moved');
  renameSync(folders.workspace, moved);
  const { page } = await openWindow({ roots: [folders.root], route: `#/session/${session.id}/timeline` });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });

  await page.getByRole('row').filter({ hasText: 'order.ts' }).click();
  await expect(inspector).toContainText('not at its recorded place');
  await inspector.getByRole('button', { name: 'Locate this project' }).click();
  await page.getByLabel('The folder now').fill(moved);
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('matches the file on disk');

  await goTo(page, `#/session/${idle.id}/files`);
  await expect(page.getByText('The model held no file in this session')).toBeVisible();
});
