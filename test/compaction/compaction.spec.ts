import { Folders } from '#test/support/folders.ts';
import { expect, expectAccessible, test } from '#test/support/window.ts';

test('from a lost rule to its rescue', async ({ openWindow }) => {
  const folders = new Folders({ 'cart.ts': 'export const cart = [];\n', 'tax.ts': 'export const rate = 0.2;\n' });
  const { id } = folders
    .session()
    .prompt('Always use tabs. 以后注释都用中文。The blue one is for Ada.')
    .read('cart.ts')
    .read('tax.ts')
    .reply('Noted')
    .prompt('Go on')
    .reply('Done')
    .compact('The user has style preferences. The rate is in tax.ts.')
    .prompt('Write it')
    .read('cart.ts')
    .write('a.ts', 'if (a) {\n  b();\n}\n')
    .reply('Written')
    .compact('Work went on.');
  try {
    const { page } = await openWindow({ roots: [folders.root], route: `#/session/${id}/compaction` });
    await expect(page.getByRole('heading', { name: 'Automatic compaction 2' })).toBeVisible();
    await page.keyboard.press('p');
    await expect(page.getByRole('heading', { name: 'Automatic compaction 1' })).toBeVisible();

    await page.getByRole('button', { name: /^Files, gone/ }).focus();
    await page.keyboard.press('Enter');
    await expect(page.getByRole('grid', { name: 'Items in the band' })).toContainText('cart.ts');
    await expect(page.getByText(/1 file read again/)).toBeVisible();
    await expectAccessible(page);

    await page.getByRole('button', { name: 'Always use tabs', exact: true }).click();
    const grid = page.getByRole('grid', { name: 'Instructions by compaction' });
    await expect(grid.getByRole('row', { name: /Always use tabs/ })).toContainText(/weakened.*lost.*broken 1×/);
    await expect(grid.getByRole('row', { name: /注释都用中文/ })).toContainText('unclear');
    await expect(page.getByRole('blockquote').filter({ hasText: 'The user has style preferences.' })).toBeVisible();
    await expect(page.getByText('Forgotten: the rule had been weakened')).toBeVisible();
    await page.getByRole('button', { name: 'Memory file' }).click();
    await expect(page.getByText('type: feedback')).toBeVisible();
    await expectAccessible(page);

    await page.getByLabel('Overrule the verdict at compaction 1').selectOption('kept');
    await expect(page.getByText('Ignored: the rule was in context')).toBeVisible();

    await page.getByRole('button', { name: 'turn 1', exact: true }).first().click();
    await page
      .locator('[data-event-id]')
      .getByText('The blue one is for Ada')
      .last()
      .evaluate((element) => {
        const text = [...element.childNodes].findLast((node) => node.textContent?.includes('The blue'));
        const start = text?.textContent?.indexOf('The blue') ?? 0;
        if (text)
          element.ownerDocument
            .getSelection()
            ?.setBaseAndExtent(text, start, text, start + 'The blue one is for Ada'.length);
      });
    await expect(page.getByRole('button', { name: 'Mark as an instruction' })).toHaveCount(2);
    await page.keyboard.press('m');
    await expect(grid.getByRole('row', { name: /^1 The blue one is for Ada lost/ })).toBeVisible();
  } finally {
    folders.remove();
  }
});
