// Writes docs/report.schema.json, and docs/example-report.html from the demo.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { writeDemo } from '#electron/demo/demo.ts';
import { openService } from '#electron/service/service.ts';
import type { Service } from '#electron/service/types.ts';
import type { Demo } from '#shared/api/demo.ts';
import type { FindingKind } from '#shared/findings/finding.ts';
import { reportSchema } from '#shared/report/model.ts';
import type { Pin } from '#shared/report/pin.ts';

const docs = join(import.meta.dirname, '..', 'docs');

async function findingPin({ call }: Service, session: string, kind: FindingKind): Promise<Pin> {
  const finding = (await call('findings.list', { session })).find((each) => each.kind === kind);
  if (!finding) throw new Error(`The demo has no ${kind} finding.`);
  return { type: 'finding', session, finding: finding.id };
}

async function exampleReport(
  service: Service,
  { stalePatch, lostRule, cacheBreak }: Demo['sessions'],
): Promise<string> {
  const { call } = service;
  const { losses } = await call('compaction.list', { session: lostRule });
  const pins: Pin[] = [
    await findingPin(service, stalePatch, 'stale-snapshot'),
    await findingPin(service, lostRule, 'lost-instruction'),
    ...losses.slice(0, 1).map(({ id }): Pin => ({ type: 'compaction', session: lostRule, id })),
    await findingPin(service, cacheBreak, 'cache-break'),
  ];
  const { id: draft } = await call('report.create', {});
  for (const pin of pins) await call('report.pin', { pin });
  const [exhibit = ''] = (await call('report.drafts', {}))[0]?.pins ?? [];
  await call('report.annotate', {
    draft,
    exhibit,
    note: 'The patch made sense for the code that the model had in front of it.',
  });
  await call('report.update', {
    draft,
    title: 'Three faults in the shop’s sessions (demo)',
    conclusion:
      'Each fault came from what the model was sent. Standing rules belong in CLAUDE.md, and a changed file needs a fresh read.',
  });
  return (await call('report.export', { draft, format: 'html' })).content;
}

// The demo goes in a home folder of its own, which the report then redacts.
const home = realpathSync(mkdtempSync(join(tmpdir(), 'afterimage-')));
Object.assign(process.env, { HOME: home, USERPROFILE: home });
const demo = writeDemo(home);
const service = openService({ roots: [demo.root], data: join(home, 'archive'), maps: [] });
try {
  await service.context.sessions.refresh();
  await service.context.sessions.analyse();
  writeFileSync(join(docs, 'example-report.html'), await exampleReport(service, demo.sessions));
  writeFileSync(join(docs, 'report.schema.json'), `${JSON.stringify(z.toJSONSchema(reportSchema), null, 2)}\n`);
} finally {
  await service.close();
  rmSync(home, { recursive: true });
}
