import { randomUUID } from 'node:crypto';
import { appendFileSync, cpSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { ElectronApplication, Page } from '@playwright/test';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { VIEWS } from '#shared/findings/finding.ts';
import { formatBytes } from '#shared/format.ts';
import { launchWindow } from '#test/support/window.ts';
import { afterimage, type Place } from './commands.ts';
import { type Action, scrollRate, timeAction, whenRowAdded, whenShown } from './in-page.ts';
import { heading, median, RUNS, seconds, show } from './measure.ts';

const SESSION_ROW = '[role=grid][aria-label=Sessions] [role=row]';
const HIT = '[role=grid][aria-label=Matches] [role=row]';
const TIMELINE = '[role=grid][aria-label=Timeline]';
const TIMELINE_ROW = `${TIMELINE} [data-event-id]`;

async function inWindow<Value>(
  { root, data }: Place,
  work: (page: Page, app: ElectronApplication, listed: number) => Promise<Value>,
): Promise<Value> {
  const { app, page } = await launchWindow(join(data, '..'), { roots: [root], data, size: null });
  try {
    await page.waitForLoadState('domcontentloaded');
    return await work(page, app, await page.evaluate(whenShown, SESSION_ROW));
  } finally {
    await app.close();
  }
}

const act = (page: Page, action: Action, until?: string): Promise<number> =>
  page.evaluate(timeAction, { action, until });

async function repeated(measure: (run: number) => Promise<number>): Promise<string> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure(run));
  return seconds(median(times));
}

async function idleCpu(app: ElectronApplication): Promise<number> {
  const used = (): Promise<number> =>
    app.evaluate((electron) =>
      electron.app.getAppMetrics().reduce((total, { cpu }) => total + (cpu.cumulativeCPUUsage ?? 0), 0),
    );
  await setTimeout(6000);
  const before = await used();
  await setTimeout(5000);
  return ((await used()) - before) / 5;
}

export async function benchLaunchAndSearch(place: Place, terms: string[]): Promise<void> {
  heading('Window');
  const launch = (data: string): Promise<number> => inWindow({ ...place, data }, async (_, __, listed) => listed);
  show('First launch, to a session list', await repeated((run) => launch(`${place.data}-first-${run}`)));
  show('Launch, to a session list', await repeated(() => launch(place.data)));
  await inWindow(place, async (page, app) => {
    show('CPU when idle', `${(100 * (await idleCpu(app))).toFixed(1)}% of a core`);
    for (const term of terms) {
      const search = (until?: string) => async (): Promise<number> => {
        await act(page, { route: '#/search' });
        return act(page, { route: `#/search?${new URLSearchParams({ q: term })}` }, until);
      };
      const all = await repeated(search());
      const first = (await page.locator(HIT).count()) > 0 ? await repeated(search(HIT)) : 'none';
      show(`Search for \`${term}\`: first hits on screen; 200 hits or the end`, `${first}; ${all}`);
    }
  });
}

/** On a copy, since a line is appended. */
export async function benchSessionViews(scratch: string, { id, file, bytes, cwd }: SessionSummary): Promise<void> {
  const place = { root: join(scratch, id, 'claude'), data: join(scratch, id, 'data') };
  const copy = join(place.root, 'projects', 'copy', basename(file));
  cpSync(file, copy);
  afterimage(place, ['findings']);
  heading(`Window, on a session of ${formatBytes(bytes)}`);
  const route = (view: string): Action => ({ route: `#/session/${id}/${view}` });
  await inWindow(place, async (page) => {
    await act(page, { route: '#/' });
    await setTimeout(1500);
    const start = performance.now();
    show('Open, to the first rows', seconds(await act(page, route('timeline'), TIMELINE_ROW)));
    show('Open, to the overview and findings too', seconds(performance.now() - start));
    show(
      'Scroll the timeline',
      `${(await page.evaluate(scrollRate, { list: TIMELINE, step: 60 })).toFixed(0)} frames a second`,
    );
    for (const view of VIEWS.slice(1)) {
      const first = seconds(await act(page, route(view)));
      const again = await repeated(async () => act(page, route('timeline')).then(() => act(page, route(view))));
      show(
        `Switch to ${view}: first time; again; move the playhead`,
        `${first}; ${again}; ${await repeated(() => act(page, { key: ',' }))}`,
      );
    }
    await act(page, route('timeline'));
    const append = async (): Promise<number> => {
      const shown = page.evaluate(whenRowAdded, TIMELINE);
      await setTimeout(1500);
      const message = { role: 'user', content: 'An appended line' };
      const written = Date.now();
      appendFileSync(
        copy,
        `\n${JSON.stringify({ type: 'user', uuid: randomUUID(), cwd, timestamp: new Date(), message })}\n`,
      );
      return (await shown) - written;
    };
    show('An appended line appears', await repeated(append));
  });
}
