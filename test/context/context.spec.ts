import { join } from 'node:path';
import { writeDemo } from '#electron/demo/demo.ts';
import { Transcript } from '#electron/demo/writer/transcript.ts';
import { expect, expectAccessible, goTo, test } from '#test/support/window.ts';

test('the strip moves the playhead, and the Context view explains each request', async ({ openWindow, scratch }) => {
  const { root, sessions } = writeDemo(join(scratch, 'data'));
  const folders = { root: join(scratch, 'claude'), workspace: scratch };
  const unanswered = new Transcript({ ...folders, seed: 'a', start: 0 }).prompt('Hello').apiError('API Error: 529');
  const { page } = await openWindow({ roots: [root, folders.root] });
  await expect(page.getByText('Add gift cards to checkout').first()).toBeVisible();
  await goTo(page, `#/session/${sessions.stalePatch}/context`);
  const overview = page.getByRole('region', { name: 'Overview' });
  const playhead = overview.getByRole('slider');
  const rows = page.getByRole('grid', { name: 'Context' });
  const show = (name) => page.getByRole('radiogroup', { name: 'Show' }).getByText(name).click();

  await test.step('waste leads to the item, as the model saw it', async () => {
    const waste = page.getByRole('region', { name: 'Waste' });
    await expect(waste).toContainText(/tracker\s*is loaded, and never called/);
    await expect(waste).toContainText(/payment\.ts\s*is in the context 3 times/);
    await waste.getByRole('button', { name: /tail -n 280/ }).click();
    await expect(page.getByRole('region', { name: 'Item' })).toContainText('select from stock');
    await expectAccessible(page);
  });

  await test.step('the tree opens by keyboard', async () => {
    await show('By category');
    await rows.press('Home');
    while (!(await rows.getByRole('row', { selected: true }).innerText()).startsWith('MCP')) await rows.press('j');
    await rows.press('ArrowRight');
    await expect(rows.getByRole('row', { name: /tracker 20/ })).toBeVisible();
  });

  await test.step('keys and dragging move the playhead', async () => {
    await playhead.press('Home');
    await expect(playhead).toHaveAttribute('aria-valuenow', '1');
    await expect(rows).not.toContainText('Files');
    const { x, y, width } = await playhead.boundingBox();
    await page.mouse.move(x + 5, y + 60);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + 60, { steps: 5 });
    await page.mouse.up();
    await expect(playhead).toHaveAttribute('aria-valuenow', '15');
    await expect(rows).toContainText('Files');
    await page.keyboard.press('+');
    await page.mouse.click(x + 5, y + 60);
    await expect(playhead).toHaveAttribute('aria-valuenow', '8');
  });

  await test.step('a subagent is set against its report', async () => {
    await page.keyboard.press('0');
    await overview.getByRole('button', { name: /^Subagent: Find where money/ }).click();
    await page.getByRole('button', { name: 'See what it read' }).click();
    await expect(page.getByText(/from 7 files\. Its parent got a report/)).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('a comparison shows what a compaction dropped', async () => {
    await goTo(page, `#/session/${sessions.lostRule}/context`);
    await show('Compare');
    const number = page.getByRole('spinbutton', { name: 'From request' });
    await number.fill('30');
    await number.press('Enter');
    await expect(page.getByRole('row', { name: /Left tail -n 200/ })).toBeVisible();
    await page.getByText(/^Entered: /).click();
    await expect(page.getByRole('row', { name: /Entered This session is being continued/ })).toBeVisible();
    await expectAccessible(page);
  });

  await test.step('a session with no answered request says so', async () => {
    await goTo(page, `#/session/${unanswered.id}/context`);
    await expect(page.getByText('No context to show')).toBeVisible();
    await expect(overview).toContainText('no context to chart');
  });
});
