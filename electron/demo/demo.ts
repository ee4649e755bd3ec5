import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Demo } from '#shared/api/demo.ts';
import { UserError } from '#shared/user-error.ts';
import { Project } from './project.ts';
import { SHOP } from './projects/shop.ts';
import { STOREFRONT } from './projects/storefront.ts';
import { cacheBreak } from './stories/cache-break.ts';
import { healthy } from './stories/healthy.ts';
import { lostRule } from './stories/lost-rule.ts';
import { oldMemory } from './stories/old-memory.ts';
import { stalePatch } from './stories/stale-patch.ts';

/** Marks the folder as ours. It is empty until the demo is complete. */
const MARKER = 'afterimage-demo.json';

function tellStories(folder: string): Demo {
  const root = join(folder, 'claude');
  const workspaces = { shop: join(folder, 'shop'), storefront: join(folder, 'storefront') };
  const shop = new Project(root, workspaces.shop, SHOP);
  const memory = oldMemory(new Project(root, workspaces.storefront, STOREFRONT));
  // The shop's stories build on each other, in this order.
  const sessions = {
    healthy: healthy(shop).id,
    lostRule: lostRule(shop).id,
    stalePatch: stalePatch(shop).id,
    cacheBreak: cacheBreak(shop).id,
    memoryWritten: memory.wrote.id,
    memoryMisled: memory.misled.id,
    memoryMisledAgain: memory.misledAgain.id,
    memoryPassed: memory.passed.id,
  };
  return { root, workspaces, sessions };
}

/** Writes the demo under the data folder. One that is there already is left as it is, unless `reset`. */
export function writeDemo(dataFolder: string, reset: boolean = false): Demo {
  const folder = join(dataFolder, 'demo');
  const marker = join(folder, MARKER);
  if (existsSync(marker)) {
    const written = readFileSync(marker, 'utf8');
    const demo: Demo | null = written === '' ? null : JSON.parse(written);
    // Its transcripts name their own folders, so a moved demo is written again.
    if (demo?.root === join(folder, 'claude') && !reset) return demo;
    rmSync(folder, { recursive: true });
  } else if (existsSync(folder) && readdirSync(folder).length > 0) {
    throw new UserError(`${folder} holds files that are not the demo's. Choose another folder with --data.`);
  }
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(marker, '');
  const demo = tellStories(folder);
  writeFileSync(marker, JSON.stringify(demo));
  return demo;
}
