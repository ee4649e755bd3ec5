import { mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Folders } from '#test/support/folders.ts';
import { expect, expectAccessible, settled, test } from '#test/support/window.ts';

let folders: Folders;
test.beforeEach(() => {
  folders = new Folders({ 'cart.ts': 'export const total = 1;\n', 'tax.ts': '// 税率\n' });
});
test.afterEach(() => folders.remove());

test('a session is read, folded, filtered and inspected by keyboard', async ({ openWindow }) => {
  const session = folders
    .session({ generation: 'B' })
    .prompt('Fix the total')
    .read('cart.ts')
    .edit('cart.ts', 'total = 1', 'total = 2')
    .reply(
      '**Fixed** <img src=x onerror="document.title=1"> ![pixel](https://example.invalid/p.png) [docs](https://example.invalid)',
    )
    .raw('{"type":"user","mess')
    .prompt('Now the tax')
    .subagent({ description: 'Survey', prompt: 'Find the rate' }, (agent) => agent.read('tax.ts').reply('Found'))
    .reply('Done');
  const note = session.memoryPath('rates.md');
  mkdirSync(dirname(note), { recursive: true });
  writeFileSync(note, 'The rate is 19%, says Quokka.\n');
  utimesSync(note, new Date(session.now), new Date(session.now - 1));
  const { page } = await openWindow({ roots: [folders.root], session: session.id, size: [1100, 700] });
  const timeline = page.getByRole('grid', { name: 'Timeline' });
  const selected = timeline.getByRole('row', { selected: true });
  const inspector = page.getByRole('complementary', { name: 'Inspector' });
  const press = async (key: string, expected: string) => {
    await page.keyboard.press(key);
    await expect(selected).toContainText(expected);
  };

  await expect(timeline).toBeFocused();
  await expect(timeline.locator('strong')).toHaveText('Fixed');
  await expect(timeline).toContainText('<img src=x');
  await expect(timeline.locator('img, a')).toHaveCount(0);
  await expect(timeline.locator('[data-sign="+"]')).toHaveText('total = 2');

  await press('j', 'Fix the total');
  await press('ArrowLeft', 'Fix the total');
  await expect(timeline).toContainText('1 read · 1 edit');
  await press('n', 'Now the tax');
  await press('j', 'Survey');
  await expect(timeline).not.toContainText('Find the rate');
  await page.keyboard.press('ArrowRight');
  await expect(timeline).toContainText('Find the rate');
  await press('j', 'Find the rate');
  await inspector.getByRole('tab', { name: 'Raw record' }).click();
  await expect(inspector).toContainText('"isSidechain": true');
  await expectAccessible(page);

  await page.keyboard.press('/');
  await page.keyboard.type('税率');
  await expect(timeline.getByRole('row')).toHaveCount(1);
  await expect(timeline.locator('mark')).toHaveText('税率');
  await page.getByRole('button', { name: 'Clear', exact: true }).click();
  await page.getByRole('button', { name: '1 damaged line', exact: true }).click();
  await expect(timeline.getByRole('row')).toHaveCount(1);
  await timeline.getByRole('row').click();
  await expect(inspector).toContainText('{"type":"user","mess');

  await page.keyboard.press('x');
  await timeline.getByRole('row', { name: /rates\.md.*no recorded write.*inferred/ }).click();
  await expect(inspector).toContainText('no record shows a write');
  await page.keyboard.press('ControlOrMeta+K');
  await page.keyboard.type('quokka');
  await page.getByRole('option', { name: /rates\.md/ }).click();
  await expect(inspector.locator('mark')).toHaveText('Quokka');
});

test('a long session is virtualised, follows appends, and keeps its place across views', async ({ openWindow }) => {
  const session = folders.session({ generation: 'B' });
  for (let turn = 1; turn <= 300; turn++)
    session.prompt(`Question ${turn}.${'\nand more'.repeat(10)}`).reply(`Answer ${turn}.`);
  const { page } = await openWindow({ roots: [folders.root], session: session.id });
  const timeline = page.getByRole('grid', { name: 'Timeline' });
  await expect(timeline).toBeFocused();
  expect(await timeline.getByRole('row').count()).toBeLessThan(80);

  await page.keyboard.press('End');
  await expect(timeline.getByRole('row', { selected: true })).toContainText('Answer 300.');
  await expect(page).toHaveURL(new RegExp(`at=${session.lastRequest}`));
  session.prompt('One more').reply('Appended.');
  await expect(timeline.getByText('Appended.')).toBeInViewport();

  await page.keyboard.press('2');
  await expect(page.getByRole('tab', { name: 'Context', selected: true })).toBeVisible();
  await page.goBack();
  await settled(page);
  await expect(timeline.getByText('Answer 300.')).toBeInViewport();

  await page.evaluate((hash) => location.assign(hash), `#/session/${session.id}/timeline?at=${session.requests[149]}`);
  await expect(timeline.getByText('Answer 150.')).toBeInViewport();
});
