import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { _electron, test as base, type ElectronApplication, expect, type Page } from '@playwright/test';
import { electronSwitches, findElectron, packageFolder } from '#bin/runtimes.js';
import { launchArguments } from '#electron/main/launch.ts';

export { expect };

export interface WindowOptions {
  roots?: string[];
  data?: string;
  maps?: { from: string; to: string }[];
  /** As in `afterimage SESSION`. */
  session?: string;
  /** Such as `#/session/ID/files`. */
  route?: string;
  theme?: 'light' | 'dark';
  /** Null leaves the size to the application. */
  size?: [number, number] | null;
  env?: Record<string, string>;
  /** An installed copy, in place of this checkout. */
  application?: string;
}

/** The environment of a user whose home is `home`, so that nothing reaches the real one. */
export function environmentAt(home: string) {
  const withheld = ['CLAUDE_CONFIG_DIR', 'ELECTRON_RUN_AS_NODE', 'FORCE_COLOR'];
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !withheld.includes(name)));
  mkdirSync(home, { recursive: true });
  const folders = { XDG_DATA_HOME: join(home, 'data'), XDG_CONFIG_HOME: join(home, 'config') };
  return { ...inherited, HOME: home, USERPROFILE: home, ...folders } as Record<string, string>;
}

/** Waits until the session list is there and nothing is loading. */
export async function settled(page: Page) {
  await page.locator('[data-ready]').first().waitFor({ state: 'attached' });
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0, { timeout: 60_000 });
}

export async function goTo(page: Page, route: string) {
  await page.evaluate(`location.assign(${JSON.stringify(route)})`);
  await settled(page);
}

/** Opens the built application, with its home and archive under `scratch`. `errors` collects the page's faults. */
export async function launchWindow(scratch: string, options: WindowOptions = {}) {
  const { roots = [], data = join(scratch, 'archive'), maps = [], theme = 'light', size = [1440, 900] } = options;
  const app = await _electron.launch({
    executablePath: findElectron(),
    args: [
      ...electronSwitches,
      options.application ?? packageFolder,
      ...launchArguments({ roots, data, maps }, options.session),
    ],
    env: { ...environmentAt(join(scratch, 'home')), ...options.env },
    colorScheme: theme,
  });
  const page = await app.firstWindow();
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  if (size) {
    await app.evaluate(({ BrowserWindow }, [width, height]) => {
      BrowserWindow.getAllWindows()[0]?.setContentSize(width, height);
    }, size);
  }
  return { app, page, errors };
}

/** Makes the next save and open dialogs answer `path`, as a user would. */
export function answerDialogs(app: ElectronApplication, path: string) {
  return app.evaluate(({ dialog }, chosen) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath: chosen });
    dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
  }, path);
}

/** Fails on any serious or critical axe finding, in light or in dark. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))');
    // Electron cannot open the blank page that axe otherwise finishes in.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.slice(0, 5).map((node) => `${id}: ${node.html} ${node.failureSummary}`));
    expect(serious, `axe, ${colorScheme} theme`).toEqual([]);
  }
}

interface Fixtures {
  /** An empty folder, removed after the test. */
  scratch: string;
  /** Opens the window and waits until it is usable. An uncaught error in the page fails the test. */
  openWindow(options?: WindowOptions): Promise<{ app: ElectronApplication; page: Page }>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'afterimage-')));
    await use(folder);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },
  openWindow: async ({ scratch }, use) => {
    const windows: Awaited<ReturnType<typeof launchWindow>>[] = [];
    await use(async (options = {}) => {
      const window = await launchWindow(scratch, options);
      windows.push(window);
      await settled(window.page);
      if (options.route) await goTo(window.page, options.route);
      return window;
    });
    for (const { app } of windows) await app.close();
    expect(windows.flatMap(({ errors }) => errors)).toEqual([]);
  },
});
