import type { SessionLog } from '#shared/transcript/session-log.ts';
import type { Replay, Session } from './types.ts';

/** The log as it stands now, replayed when first asked for. */
export function sessionOf(log: SessionLog, replay: () => Replay, sideFile: Session['sideFile']): Session {
  log.settle();
  let replayed: Replay | undefined;
  return {
    id: log.session,
    cwd: log.events.find((event) => event.environment.cwd !== null)?.environment.cwd ?? null,
    history: log,
    get replay(): Replay {
      replayed ??= replay();
      return replayed;
    },
    sideFile,
  };
}
