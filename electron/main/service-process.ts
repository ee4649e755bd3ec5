import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { MessageChannelMain, type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron';
import type { ServiceOptions } from '#electron/service/types.ts';

const crashLimit = 3;
const crashWindowMilliseconds = 20_000;
const stopMilliseconds = 2000;

/** The service in a utility process, started again when it crashes. */
export class ServiceProcess {
  readonly options: ServiceOptions;
  readonly #onFailure: (reason: string) => void;
  #child: UtilityProcess | null = null;
  #crashes: number[] = [];

  /** `onFailure` is called when the service cannot start, or keeps crashing. */
  constructor(options: ServiceOptions, onFailure: (reason: string) => void) {
    this.options = options;
    this.#onFailure = onFailure;
    this.#start();
  }

  /** A port to the service. It closes if the service is not running. */
  connect(): MessagePortMain {
    const { port1, port2 } = new MessageChannelMain();
    if (this.#child) this.#child.postMessage('connect', [port1]);
    else port1.close();
    return port2;
  }

  async stop(): Promise<void> {
    const child = this.#child;
    if (!child) return;
    this.#child = null;
    child.postMessage('stop');
    await Promise.race([once(child, 'exit'), setTimeout(stopMilliseconds)]);
    child.kill();
  }

  #start(): void {
    const child = utilityProcess.fork(join(import.meta.dirname, 'utility.js'), [JSON.stringify(this.options)], {
      serviceName: 'Afterimage service',
    });
    this.#child = child;
    child.on('message', (reason: string) => this.#fail(reason));
    child.on('exit', (code) => {
      if (this.#child !== child) return;
      this.#crashes = [...this.#crashes.filter((at) => at > Date.now() - crashWindowMilliseconds), Date.now()];
      if (this.#crashes.length < crashLimit) this.#start();
      else this.#fail(`The service keeps stopping (status ${code}).`);
    });
  }

  #fail(reason: string): void {
    this.#child = null;
    this.#onFailure(reason);
  }
}
