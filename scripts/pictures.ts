/** Makes the pictures in docs/images from the demo, in the real window. Name some to make only those. */
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { packageFolder } from '#bin/runtimes.js';
import { writeDemo } from '#electron/demo/demo.ts';
import type { Demo } from '#shared/api/demo.ts';
import startDisplay from '#test/support/display.ts';
import { goTo, launchWindow, settled } from '#test/support/window.ts';

type Scene = (page: Page, sessions: Demo['sessions']) => Promise<void>;

const IMAGES = join(packageFolder, 'docs', 'images');
/** Monaco and the charts draw a moment after their data has come. */
const DRAWING_MS = 1500;

const open = (page: Page, session: string, view: string): Promise<void> => goTo(page, `#/session/${session}/${view}`);

async function openFinding(page: Page, session: string, title: RegExp): Promise<void> {
  await open(page, session, 'timeline');
  await page.getByRole('region', { name: 'Overview' }).getByRole('button', { name: title }).first().click();
  await settled(page);
}

const SCENES: Record<string, Scene> = {
  async home(page) {
    await page.getByRole('button', { name: 'Got it' }).click();
    await page.getByText(/Warnings in 4 of/).waitFor();
  },
  async timeline(page, { stalePatch }) {
    await openFinding(page, stalePatch, /order\.ts/);
    await page.getByRole('tab', { name: 'Timeline' }).click();
  },
  async context(page, { stalePatch }) {
    await open(page, stalePatch, 'context');
    await page.getByRole('row', { name: /CLAUDE\.md/ }).click();
  },
  async files(page, { stalePatch }) {
    await openFinding(page, stalePatch, /order\.ts/);
    await page.keyboard.press('Escape');
  },
  compaction: (page, { lostRule }) => open(page, lostRule, 'compaction'),
  memory: (page, { memoryMisledAgain }) => openFinding(page, memoryMisledAgain, /npm/),
  cache: (page, { cacheBreak }) => openFinding(page, cacheBreak, /change of tools/),
  async report(page, { stalePatch }) {
    await open(page, stalePatch, 'report');
    await page.getByRole('button', { name: 'Report this session' }).first().click();
  },
};

/** Shows the temporary data folder as the one that a user would have. */
async function hideFolder(page: Page, folder: string): Promise<void> {
  const usual = '/home/you/.local/share/afterimage';
  const slug = (path: string): string => path.replace(/[^A-Za-z0-9]/g, '-');
  const names = JSON.stringify([
    [folder, usual],
    [slug(folder), slug(usual)],
  ]);
  for (const frame of page.frames()) {
    await frame.evaluate(`{
      const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      while (texts.nextNode()) {
        for (const [real, shown] of ${names}) texts.currentNode.data = texts.currentNode.data.replaceAll(real, shown);
      }
    }`);
  }
}

const wanted = process.argv.slice(2);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'afterimage-')));
const stopDisplay = await startDisplay();
try {
  const { root, sessions } = writeDemo(scratch);
  const { app, page } = await launchWindow(scratch, { roots: [root], size: [1440, 900], env: { TZ: 'UTC' } });
  try {
    await settled(page);
    mkdirSync(IMAGES, { recursive: true });
    for (const [name, arrange] of Object.entries(SCENES)) {
      if (wanted.length > 0 && !wanted.includes(name)) continue;
      await goTo(page, '#/');
      await arrange(page, sessions);
      await page.mouse.move(0, 0);
      await settled(page);
      await page.waitForTimeout(DRAWING_MS);
      await hideFolder(page, scratch);
      await page.screenshot({ path: join(IMAGES, `${name}.png`) });
      console.log(`docs/images/${name}.png`);
    }
  } finally {
    await app.close();
  }
} finally {
  stopDisplay();
  rmSync(scratch, { recursive: true, force: true });
}
