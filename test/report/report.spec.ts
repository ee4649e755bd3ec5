import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Folders } from '#test/support/folders.ts';
import { answerDialogs, expect, expectAccessible, goTo, settled, test } from '#test/support/window.ts';
import { hostileSession } from './hostile.ts';
import { plantedSecrets } from './secrets.ts';

let folders: Folders;
test.beforeEach(() => {
  folders = new Folders();
});
test.afterEach(() => folders.remove());

test('draft a report, review its redactions, export it and verify it', async ({ openWindow, scratch }) => {
  const key = plantedSecrets('window')['GitHub token'];
  const session = folders.session().prompt(`Always use tabs for indentation.\nFalcon: ${key.text}`).reply('Yes');
  session.compact('The user wants tests.').prompt('Go on').reply('All finished');
  const options = { roots: [folders.root], route: `#/session/${session.id}/report` };
  const { app, page } = await openWindow(options);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Report this session' }).click();
  const reader = page.getByRole('region', { name: 'The report as it will be exported' });
  await expect(reader).toContainText('Falcon: [redacted:key-1]');

  await page.keyboard.press('1');
  await page.getByText('All finished').first().click();
  await page.getByRole('button', { name: 'Pin to report' }).filter({ hasText: 'Pin' }).waitFor();
  await page.keyboard.press('Shift+P');
  await page.getByRole('button', { name: 'Open the report' }).click();
  await page.getByRole('button', { name: 'Move exhibit 2 up' }).press('Enter');
  await expect(page.getByRole('button', { name: 'Move exhibit 1 up' })).toBeFocused();
  await page.getByRole('textbox', { name: 'Note on exhibit 1' }).fill('It was not finished.');
  await page.getByRole('textbox', { name: 'Conclusion' }).fill('Put the rule in CLAUDE.md.');
  await expect(reader.locator('#exhibit-1')).toContainText(/It was not finished.*All finished/s);
  await expectAccessible(page);

  const dialog = page.getByRole('dialog');
  const save = async (format: string, name: string) => {
    await answerDialogs(app, join(scratch, name));
    await page.keyboard.press('ControlOrMeta+E');
    await dialog.getByText(format, { exact: true }).click();
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(dialog).toBeHidden({ timeout: 30_000 });
    return readFileSync(join(scratch, name), 'latin1');
  };
  await page.getByRole('button', { name: 'Export…' }).click();
  await dialog.getByRole('textbox', { name: 'A term to hide' }).fill('falcon');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('grid')).toContainText(key.text);
  await expect(dialog.getByRole('grid')).toContainText('[redacted:term-1]');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Copy as Markdown' }).click();
  await expect(dialog).toBeHidden();
  const copied = await app.evaluate(({ clipboard }) => clipboard.readText());
  const html = await save('HTML', 'report.html');
  for (const text of [copied, html]) {
    expect(text).toContain('Put the rule in CLAUDE.md.');
    expect(text).not.toMatch(new RegExp(`falcon|${key.secret}`, 'i'));
  }
  expect(await save('PDF', 'report.pdf')).toMatch(/^%PDF.*\/Type \/Page\b/s);

  await page.getByRole('button', { name: 'Verify a report' }).click();
  await dialog.getByLabel('The report', { exact: true }).setInputFiles(join(scratch, 'report.html'));
  await expect(dialog).toContainText('Exhibits: 2 confirmed.');
  writeFileSync(join(scratch, 'edited.html'), html.replace('was not finished', 'was finished'), 'latin1');
  await dialog.getByLabel('The report', { exact: true }).setInputFiles(join(scratch, 'edited.html'));
  await expect(dialog).toContainText('this report was altered');
  await expectAccessible(page);

  await app.close();
  const again = await openWindow(options);
  await expect(again.page.getByRole('textbox', { name: 'Note on exhibit 1' })).toHaveValue('It was not finished.');
});

test('hostile text stays text in every view', async ({ openWindow }) => {
  const session = hostileSession(folders);
  const { page } = await openWindow({ roots: [folders.root], size: [1440, 1600] });
  const requests: string[] = [];
  page.on('request', (request) => void (request.url().includes('invalid') && requests.push(request.url())));
  const expectInert = async () => {
    await settled(page);
    await expect(
      page.locator('body script:not([src]), img[src="x"], img[src*="invalid"], [onerror], a[href^="javascript"]'),
    ).toHaveCount(0);
    expect(await page.title()).not.toBe('owned');
  };
  await expectInert();
  await goTo(page, '#/search?q=owned');
  await expect(page.locator('mark').first()).toBeVisible();
  await expectInert();
  for (const view of ['context', 'files', 'compaction', 'memory', 'cache', 'timeline']) {
    await goTo(page, `#/session/${session.id}/${view}`);
    await expectInert();
  }
  await expect(page.getByText('<script>document.title').first()).toBeVisible();
  for (let row = 0; row < 20; row++) {
    await page.keyboard.press('j');
    await expectInert();
  }
  await goTo(page, `#/session/${session.id}/report`);
  await page.getByRole('button', { name: 'Report this session' }).click();
  await expect(page.locator('#exhibit-1')).toBeVisible();
  await expectInert();
  expect(requests).toEqual([]);
});
