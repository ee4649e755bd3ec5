import { Folders } from '#test/support/folders.ts';
import { expect, expectAccessible, goTo, settled, test } from '#test/support/window.ts';

const ROWS = 'row 1 is fine\n'.repeat(20_000);

let folders: Folders;

test.beforeEach(() => {
  folders = new Folders({ 'a.ts': 'const a = 1;\n' });
});

test.afterEach(() => folders.remove());

test('follows a session from a kept prefix through its breaks to their cost', async ({ openWindow }) => {
  const session = folders.session().prompt('Check the rows.').tool('Grep', { pattern: 'row' }, ROWS).read('a.ts');
  const kept = session
    .edit('a.ts', '1', '2')
    .changeOnDisk('a.ts', 'const a = 3;\n')
    .remind('a.ts')
    .reply('Done.').lastRequest;
  session.idle(20).prompt('Back again.').reply('Welcome.');
  session.changeSystem('Answer in haiku.').prompt('And now?').reply('Rows lie still.');
  session.switchModel('claude-opus-9').prompt('Once more.').reply('Done.');
  const silent = folders.session({ generation: 'A', model: 'glm-4.7' }).prompt('Hello.');
  silent.override({ message: { usage: { input_tokens: 900, output_tokens: 5 } } }).reply('Hello.');

  const { page } = await openWindow({ roots: [folders.root], route: `#/session/${session.id}/cache?at=${kept}` });
  const view = page.getByRole('region', { name: 'Cache prefix' });
  await expect(view.getByRole('heading', { name: 'Request 4 Prefix kept' })).toBeVisible();
  await expect(view.getByRole('button', { name: /New .* Reminders/ })).toBeVisible();

  await view.getByLabel('Block to rewrite').focus();
  await view.getByLabel('Block to rewrite').selectOption({ index: 1 });
  await expect(view.getByRole('row', { name: /The block rewritten at request 4 .*\+\$0\.\d\d/ })).toBeVisible();
  await expect(view.getByRole('row', { name: /With the 1-hour cache/ })).toContainText('$');
  await expectAccessible(page);

  await view.getByRole('slider', { name: 'Request' }).press('ArrowRight');
  await expect(view.getByRole('heading', { name: 'Request 5 Cache expired inferred' })).toBeVisible();
  await page.keyboard.press('n');
  await view.getByRole('button', { name: 'First divergence: show the diff' }).click();
  await expect(page.getByRole('dialog')).toContainText('Answer in haiku.');
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await page.getByRole('radiogroup', { name: 'Page' }).getByText('Requests').click();
  await page.getByRole('radiogroup', { name: 'Requests shown' }).getByText('Breaks').click();
  await expect(page.getByRole('row', { name: /Cache expired|System prompt changed|Model changed/ })).toHaveCount(3);
  await page.getByRole('radiogroup', { name: 'Page' }).getByText('Cost').click();
  await expect(page.getByText('Leaves out 1 request: no price is known for claude-opus-9.')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Set prices' }).click();
  await page.getByRole('button', { name: 'Set the price of claude-opus-9' }).click();
  for (const rate of await page.getByRole('dialog').getByRole('spinbutton').all()) await rate.fill('2.5');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('row', { name: /claude-opus-9 Your price 2\.5/ })).toBeVisible();
  await page.goBack();
  await settled(page);
  await expect(page.getByText('of it for 3 breaks')).toBeVisible();
  await expect(page.getByText('no price is known')).toHaveCount(0);

  await goTo(page, `#/session/${silent.id}/cache`);
  await expect(page.getByText('The provider of glm-4.7 reported no cache reads or writes')).toBeVisible();
});
