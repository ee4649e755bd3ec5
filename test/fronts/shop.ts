import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Folders } from '#test/support/folders.ts';
import { test as base, environmentAt, expect } from '#test/support/window.ts';

/** Two sessions, one of which read a file that has since changed, and a way to run programs as their user. */
class Shop extends Folders {
  readonly cart = this.session({ title: 'Fix the cart' });
  readonly tax = this.session({ title: 'Add the tax' });
  readonly flags = ['--root', this.root, '--data', this.data];
  readonly #children: ChildProcess[] = [];

  constructor() {
    super({ 'cart.ts': 'export const shipping = 499;\n' });
    this.cart.prompt('What does shipping cost?').read('cart.ts').reply('It costs 4.99.');
    this.tax.prompt('Add the tax').reply('The tax is added.');
    this.write({ 'cart.ts': 'export const shipping = 599;\n' });
  }

  /** Runs in the temporary folder, far from the checkout. */
  start(program: string, args: string[], env = {}) {
    const child = spawn(program, args, { cwd: this.base, env: { ...environmentAt(`${this.base}/home`), ...env } });
    this.#children.push(child);
    let output = '';
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => {
        output += `${line}\n`;
      });
    }
    return {
      child,
      ended: once(child, 'close').then(([status]) => ({ status, output })),
      async printed(pattern: RegExp) {
        await expect.poll(() => output, { timeout: 60_000 }).toMatch(pattern);
        return pattern.exec(output)[0];
      },
    };
  }

  override async remove() {
    for (const child of this.#children) if (child.kill()) await once(child, 'exit');
    await super.remove();
  }
}

export const test = base.extend<{ shop: Shop }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  shop: async ({}, use) => {
    const shop = new Shop();
    await use(shop);
    await shop.remove();
  },
});

export const servedAddress = /http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/\S*/;

/** A plain browser page: a further window of Electron's, with no preload script. */
export async function browse(app, url) {
  const opened = app.waitForEvent('window');
  await app.evaluate(({ BrowserWindow }, address) => {
    void new BrowserWindow({ width: 1440, height: 900, webPreferences: { partition: 'browser' } }).loadURL(address);
  }, url);
  return opened;
}

/** The main job, on a page that shows the cart session: click its Read, and see the model's copy against the disk. */
export async function expectCartDiff(page) {
  await page.getByRole('gridcell', { name: /Read.*cart\.ts/ }).click();
  const diff = page.locator('.monaco-diff-editor');
  await expect(diff).toContainText(/shipping\s=\s499/);
  await expect(diff).toContainText(/shipping\s=\s599/);
}
