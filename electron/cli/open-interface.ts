import { once } from 'node:events';
import { runChild, stopSignals } from '#bin/child.js';
import { ensureElectron } from '#bin/install-electron.js';
import { electronSwitches, hasDisplay, isPackaged, packageFolder } from '#bin/runtimes.js';
import { launchArguments, openRequest } from '#electron/main/launch.ts';
import type { Service, ServiceOptions } from '#electron/service/types.ts';
import { UserError } from '#shared/user-error.ts';

/** A window that dies sooner than this never ran: a library is missing, or the sandbox is not allowed. */
const startMilliseconds = 15_000;

/** The session to show first. Throws a `UserError` if `target` names none. */
async function resolveTarget(service: Service, target?: string): Promise<string | undefined> {
  if (!target) return undefined;
  const request = openRequest(target);
  if (request.kind === 'session') return (await service.call('sessions.resolve', { session: request.reference })).id;
  const [newest] = await service.call('sessions.import', { path: request.path });
  if (!newest) throw new UserError(`There are no transcripts in ${request.path}.`);
  return newest.id;
}

/** Opens the service, unless a folder or the target is mistyped. */
async function openChecked(options: ServiceOptions, target?: string): Promise<{ service: Service; session?: string }> {
  // Loaded late, so that a plain start opens its window sooner.
  const [{ openService }, { checkGivenRoots }] = await Promise.all([
    import('#electron/service/service.ts'),
    import('#electron/service/core/given-roots.ts'),
  ]);
  const service = openService(options);
  try {
    checkGivenRoots(options.roots, service.context.archive);
    return { service, session: await resolveTarget(service, target) };
  } catch (error) {
    await service.close();
    throw error;
  }
}

interface Serving {
  target?: string;
  port?: number;
  /** Opens the address in the default browser. */
  open?: boolean;
  json?: boolean;
}

/** Serves the interface until the process is told to stop. */
export async function serve(options: ServiceOptions, { target, port, open, json }: Serving): Promise<void> {
  const [{ startServer }, { hostService }] = await Promise.all([
    import('#electron/server/server.ts'),
    import('#electron/service/host.ts'),
  ]);
  const { service, session } = await openChecked(options, target);
  const host = hostService(service, options);
  try {
    const server = await startServer(host, port);
    const url = session ? `${server.url}#/session/${encodeURIComponent(session)}` : server.url;
    const stopped = Promise.race(stopSignals.map((signal) => once(process, signal)));
    console.log(
      json ? JSON.stringify({ url }) : `Afterimage is at ${url}\nOnly this machine can reach it. Ctrl+C stops it.`,
    );
    if (open) await (await import('open')).default(url).catch(() => console.error('No browser could be started.'));
    await stopped;
    await server.close();
  } finally {
    await host.close();
  }
}

/** Runs the window until it closes. False if Electron could not start here. */
async function runWindow(electron: string, args: string[]): Promise<boolean> {
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  // Chromium otherwise reports every desktop service that is absent.
  const all = ['--log-level=3', ...electronSwitches, ...(isPackaged ? [] : [packageFolder]), ...args];
  const started = Date.now();
  const { status, stopped } = await runChild(electron, all, { env }).catch(() => ({ status: 127, stopped: false }));
  if (status === 0 || stopped) return true;
  // Status 2 is the application's own, after it has said what is wrong.
  if (status !== 2 && Date.now() - started < startMilliseconds) return false;
  throw new UserError(`The window ended with status ${status}.`);
}

/**
 * Opens the window, or serves to a browser where there is no display or no Electron.
 * `target` is a session, a transcript or a folder of them. Resolves when the user is done.
 */
export async function openInterface(options: ServiceOptions, target?: string): Promise<void> {
  if (hasDisplay) {
    // A mistyped command, session or folder is reported here, and opens no window.
    if (target || options.data || options.roots.length > 0) {
      await (await openChecked(options, target)).service.close();
    }
    const electron = ensureElectron();
    if (electron && (await runWindow(electron, launchArguments(options, target)))) return;
    console.error('The window cannot run here, so Afterimage opens in a browser.');
  }
  await serve(options, { target, open: hasDisplay });
}
