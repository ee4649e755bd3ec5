import { rmSync } from 'node:fs';
import { Folders } from '#test/support/folders.ts';
import { answerDialogs, expect, expectAccessible, settled, test } from '#test/support/window.ts';

let folders: Folders;
test.beforeEach(() => {
  folders = new Folders({ 'cart.ts': 'export function calculateTotal() {}\n' });
});
test.afterEach(() => folders.remove());

test('a newcomer is offered the demo, and its findings open on their evidence', async ({ openWindow }) => {
  const { page } = await openWindow({ roots: [folders.root], size: [1100, 700] });
  await expect(page.getByText('No sessions found')).toBeVisible();
  await expectAccessible(page);
  await expect(page.getByText('the archive outlives that clean-up')).toBeVisible();
  await page.getByRole('button', { name: 'Got it' }).click();
  await expect(page.getByText('the archive outlives that clean-up')).toBeHidden();

  await page.getByRole('button', { name: 'Open the demo' }).click();
  await expect(page.getByRole('combobox', { name: 'Project' })).toHaveValue('demo');
  const card = page.getByRole('article').filter({ hasText: 'Cache break' }).first();
  await expect(card).toBeVisible();
  await settled(page);
  await expectAccessible(page);
  await card.getByRole('button').first().click();
  await expect(page.getByRole('tab', { name: /^Cache/, selected: true })).toBeVisible();

  await expect(page.locator('main > header').getByText('demo', { exact: true })).toBeVisible();

  await page.goBack();
  await expect(card.getByRole('button').first()).toBeFocused();
  await page.keyboard.press('k');
  await expect(page.locator('article:focus-within + article')).toContainText('Cache break');
  await card.getByRole('button', { name: 'Dismiss this finding' }).click();
  await expect(page.getByRole('radio', { name: 'Dismissed 1' })).toBeAttached();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('radio', { name: 'Dismissed 0' })).toBeAttached();
});

test('search opens on the match, filters, and lists the sessions that touched a file', async ({ openWindow }) => {
  folders
    .session({ title: 'Survey' })
    .prompt('Look')
    .subagent({ description: 'Explore', prompt: 'Read it' }, (agent) => agent.read('cart.ts').reply('Read'))
    .reply('Seen');
  folders.session({ title: 'Rename' }).prompt('Rename calculateTotal').reply('Renamed');
  const { page } = await openWindow({ roots: [folders.root] });
  await expect(page.getByRole('grid', { name: 'Sessions' })).toContainText('Survey');

  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('CALCULATEtot');
  await expect(page.getByRole('option').locator('mark')).toHaveCount(2);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  const matches = page.getByRole('grid', { name: 'Matches' }).getByRole('row');
  await expect(matches).toHaveText([/Rename/, /Survey/]);
  await page.getByLabel('Model').fill('no such model');
  await expect(page.getByText('No matches')).toBeVisible();
  await page.getByLabel('Model').fill('');
  await page.getByLabel('From').fill('2026-11-06');
  await expect(matches).toHaveCount(0);
  await page.getByLabel('From').fill('');
  await page.getByRole('button', { name: 'All kinds' }).click();
  await page.getByRole('checkbox', { name: 'Result' }).check();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(matches).toHaveText([/Survey/]);

  await matches.click();
  await expect(page.getByRole('grid', { name: 'Timeline' }).getByRole('row', { selected: true })).toContainText(
    'cart.ts',
  );
  await expect(page.getByRole('complementary', { name: 'Inspector' }).locator('mark')).toHaveText('calculateTot');

  await page.goBack();
  await page.getByRole('radio', { name: 'Sessions that touched a file' }).check();
  await page.getByRole('searchbox', { name: 'Part of a file’s path' }).fill('cart.ts');
  await expect(page.getByRole('grid', { name: 'Sessions that touched the file' }).getByRole('row')).toHaveText([
    /Survey/,
  ]);
});

test('sessions are opened, labelled, resumed and forgotten, and settings are kept', async ({ openWindow }) => {
  const session = folders.session({ title: 'Short-lived' }).prompt('Hello').reply('Hi');
  const colleague = new Folders();
  const sent = colleague.session({ title: 'From a colleague', seed: 'sent' }).prompt('Look at this').reply('Looking');
  const { page, app } = await openWindow({ roots: [folders.root], session: session.id });
  const sessions = page.getByRole('grid', { name: 'Sessions' });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Short-lived');

  await page.keyboard.press('Shift+R');
  await expect
    .poll(() => app.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain(`claude --resume ${session.id}`);
  await page.keyboard.press('?');
  await expect(page.getByRole('dialog')).toContainText('Copy the resume command');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  rmSync(session.file);
  await expect(sessions).toContainText('deleted');
  await page.getByRole('button', { name: 'Session details' }).click();
  await page.getByRole('button', { name: 'Forget this session…' }).click();
  await expect(page.getByRole('dialog')).toContainText('the only whole copy');
  await page.getByRole('dialog').getByRole('button', { name: 'Forget' }).click();
  await expect(page.getByText('No sessions found')).toBeVisible();

  await page.goBack();
  await expect(page.getByText('This session is not here')).toBeVisible();

  await answerDialogs(app, sent.file);
  await page.keyboard.press('ControlOrMeta+O');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('From a colleague');

  // Only a file that the browser was really given has a path.
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<input type="file" hidden>'));
  const input = page.locator('input[type=file]');
  await input.setInputFiles(colleague.session({ title: 'Dropped', seed: 'dropped' }).prompt('And this').file);
  await input.evaluate((element: HTMLInputElement) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(element.files?.[0] as File);
    element.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Dropped');
  await colleague.remove();

  await page.keyboard.press('ControlOrMeta+,');
  await page.getByRole('textbox', { name: 'A word or name' }).fill('Initech');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Remove Initech' })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('radio', { name: 'Dark' }).check();
  const sidebarWidth = async () => Math.round((await page.getByRole('navigation').boundingBox())?.width ?? 0);
  const narrow = await sidebarWidth();
  await page.getByRole('separator', { name: 'Resize the sidebar' }).press('ArrowRight');
  await expect.poll(sidebarWidth).toBeGreaterThan(narrow);
  const wide = await sidebarWidth();
  await page.reload();
  await expect.poll(sidebarWidth).toBe(wide);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
  await expect(page.getByRole('button', { name: 'Remove Initech' })).toBeVisible();
});

test('settings move the archive, forget a project and take it back', async ({ openWindow, scratch }) => {
  folders.session({ title: 'Kept' }).prompt('Hello').reply('Hi');
  const { page, app } = await openWindow({ roots: [folders.root], route: '#/settings' });
  const sidebar = page.getByRole('navigation');
  await answerDialogs(app, `${scratch}/elsewhere`);
  await page.getByRole('button', { name: 'Move…' }).click();
  await expect(page.getByRole('definition').first()).toHaveText(`${scratch}/elsewhere`);

  await page.getByRole('button', { name: `Forget ${folders.workspace}` }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Forget' }).click();
  await expect(sidebar).toContainText('No sessions yet');
  await page.getByRole('button', { name: 'Index again' }).click();
  await expect(sidebar).toContainText('Kept');
  await expect(page.getByRole('heading', { name: 'Forgotten' })).toBeHidden();

  await page.getByRole('searchbox', { name: 'Filter sessions' }).fill('kept');
  for (const key of ['ArrowDown', 'End', 'Enter']) await page.keyboard.press(key);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Kept');
  await settled(page);
  await page.keyboard.press('ControlOrMeta+F');
  await expect(page.getByRole('searchbox', { name: 'Filter by text' })).toBeFocused();
});
