import type { MethodName, Params, Push, Result } from '#shared/api.ts';
import type { ClientMessage, Port, ServiceMessage } from '#shared/rpc.ts';

/** `refused`: the server has restarted with a new token, so this page cannot reach it again. */
type ConnectionState = 'connecting' | 'open' | 'lost' | 'refused';

export type Connect = () => Promise<Port | 'refused'>;

export interface Client {
  /** While the connection is down, a call waits for it. */
  call<Name extends MethodName>(name: Name, params: Params<Name>, signal?: AbortSignal): Promise<Result<Name>>;
  subscribe(listener: (push: Push) => void): () => void;
  connection: { state(): ConnectionState; subscribe(listener: () => void): () => void };
}

interface Pending {
  message: ClientMessage;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

const retryMilliseconds = 500;

const refusal = 'The server has restarted. Open the new address that it printed.';

function listen<Listener>(listeners: Set<Listener>, listener: Listener): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function createClient(connect: Connect): Client {
  const pending = new Map<number, Pending>();
  const pushListeners = new Set<(push: Push) => void>();
  const stateListeners = new Set<() => void>();
  let state: ConnectionState = 'connecting';
  let port: Port | undefined;
  let lastId = 0;

  function setState(next: ConnectionState): void {
    if (state === next) return;
    state = next;
    for (const listener of stateListeners) listener();
  }

  function send(message: ClientMessage): void {
    if (state === 'open') port?.send(JSON.stringify(message));
  }

  function take(id: number): Pending | undefined {
    const call = pending.get(id);
    pending.delete(id);
    return call;
  }

  function rejectAll(reason: string): void {
    for (const id of pending.keys()) take(id)?.reject(new Error(reason));
  }

  function receive(message: ServiceMessage): void {
    if (message.type === 'ready') {
      for (const waiting of pending.values()) port?.send(JSON.stringify(waiting.message));
      setState('open');
    } else if (message.type === 'push') {
      for (const listener of pushListeners) listener(message.push);
    } else if (message.type === 'result') {
      take(message.id)?.resolve(message.result);
    } else {
      take(message.id)?.reject(Object.assign(new Error(message.message), { name: message.name }));
    }
  }

  function retry(): void {
    // A call that was sent is not repeated: it may have written something, or caused the crash.
    if (state === 'open') rejectAll('The connection to the service was lost.');
    setState('lost');
    setTimeout(open, retryMilliseconds);
  }

  function adopt(outcome: Port | 'refused'): void {
    if (outcome === 'refused') {
      rejectAll(refusal);
      setState('refused');
      return;
    }
    port = outcome;
    port.onMessage((text) => receive(JSON.parse(text)));
    port.onClose(retry);
  }

  function open(): void {
    connect().then(adopt, retry);
  }

  open();
  return {
    call: (name, params, signal) =>
      new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        if (state === 'refused') throw new Error(refusal);
        const id = ++lastId;
        const message: ClientMessage = { type: 'call', id, name, params };
        pending.set(id, { message, resolve: resolve as Pending['resolve'], reject });
        signal?.addEventListener('abort', () => {
          if (take(id)) send({ type: 'cancel', id });
          reject(signal.reason);
        });
        send(message);
      }),
    subscribe: (listener) => listen(pushListeners, listener),
    connection: { state: () => state, subscribe: (listener) => listen(stateListeners, listener) },
  };
}
