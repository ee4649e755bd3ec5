import type { Service } from '#electron/service/types.ts';
import { REPORT_FORMATS } from '#shared/api/report.ts';
import type { Report } from '#shared/report/model.ts';
import type { Pin } from '#shared/report/pin.ts';
import { digest } from '#shared/report/seal.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';

/** Returns the draft's id. */
export async function pinAll(service: Service, pins: Pin[]) {
  const { id } = await service.call('report.create', {});
  for (const pin of pins) await service.call('report.pin', { pin });
  return id;
}

export const eventPins = (
  service: Service,
  session: string,
  wanted = (event: HistoryEvent) => event.kind !== 'bookkeeping',
): Pin[] =>
  service.context.sessions
    .open(session)
    .history.events.filter(wanted)
    .map(({ id }) => ({ type: 'event', session, event: id }));

/** From the model's first copy of a file to today's disk. */
export async function diffPin(service: Service, session: string, path: string): Promise<Pin> {
  const { versions } = await service.call('files.lifeline', { session, path });
  return { type: 'diff', session, path, left: versions.find(({ side }) => side === 'model')?.id ?? '', right: 'today' };
}

export async function exportAll(service: Service, draft: string) {
  const files = await Promise.all(REPORT_FORMATS.map((format) => service.call('report.export', { draft, format })));
  const [html, md, json] = files.map(({ content }) => content);
  return {
    html,
    md,
    json,
    report: JSON.parse(json) as Report,
    everything: files.map(({ name, content }) => name + content).join(),
  };
}

/** What a forger who has read our code would do: edit, take a new id, and compute every hash again. */
export function forge(json: string, edit: (report: Report) => void, id = 'forged'): Report {
  const report: Report = JSON.parse(json);
  edit(report);
  const exhibits = report.exhibits.map(({ sha256: _, ...exhibit }) => ({ ...exhibit, sha256: digest(exhibit) }));
  const { seal: _, ...sealed } = { ...report, id, exhibits };
  return { ...sealed, seal: digest(sealed) };
}
