import { moveArchive } from '#electron/archive/move.ts';
import type { Params, Push } from '#shared/api.ts';
import { fullPath } from './core/typed-path.ts';
import { openService } from './service.ts';
import type { Call, Service, ServiceOptions } from './types.ts';

export type Host = Pick<Service, 'call' | 'subscribe' | 'close'>;

/** Keeps a service following for a window or a browser, and starts it again around a move of its archive. */
export function hostService(first: Service, options: ServiceOptions): Host {
  const listeners = new Set<(push: Push) => void>();
  const running = new Set<Promise<unknown>>();
  let current = Promise.resolve(follow(first));

  function follow(service: Service): Service {
    service.subscribe((push) => {
      for (const listener of listeners) listener(push);
    });
    service.follow();
    return service;
  }

  async function move({ folder }: Params<'settings.moveArchive'>): Promise<string> {
    const to = fullPath(folder);
    const moved = Promise.all([current, Promise.allSettled(running)]).then(async ([service]) => {
      await service.close();
      return moveArchive(service.context.dataFolder, to);
    });
    current = Promise.allSettled([moved]).then(() => follow(openService(options)));
    return (await Promise.all([moved, current]))[0];
  }

  const call: Call = (name, params, signal) => {
    if (name === 'settings.moveArchive') return move(params as Params<'settings.moveArchive'>) as never;
    const answer = current.then((service) => service.call(name, params, signal));
    running.add(answer);
    return answer.finally(() => running.delete(answer));
  };

  return {
    call,
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    close: async () => (await current).close(),
  };
}
