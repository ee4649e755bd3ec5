import type { Push } from './api.ts';

/** What the protocol needs of a MessagePort or a WebSocket. Each message is JSON text. */
export interface Port {
  send(message: string): void;
  onMessage(listener: (message: string) => void): void;
  onClose(listener: () => void): void;
}

export type ClientMessage =
  { type: 'call'; id: number; name: string; params: unknown } | { type: 'cancel'; id: number };

export type ServiceMessage =
  /** Sent first: the service has started and is listening. */
  | { type: 'ready' }
  | { type: 'result'; id: number; result: unknown }
  | { type: 'error'; id: number; name: string; message: string }
  | { type: 'push'; push: Push };
