import { z } from 'zod';
import type { Host } from '#electron/service/host.ts';
import { type MethodName, methods, type Params } from '#shared/api.ts';
import type { ClientMessage, Port, ServiceMessage } from '#shared/rpc.ts';
import { UserError } from '#shared/user-error.ts';

const clientMessage: z.ZodType<ClientMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('call'), id: z.number(), name: z.string(), params: z.unknown() }),
  z.object({ type: z.literal('cancel'), id: z.number() }),
]);

function parseMessage(text: string): ClientMessage | null {
  try {
    return clientMessage.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

const isMethod = (name: string): name is MethodName => Object.hasOwn(methods, name);

function validatedCall(service: Host, name: string, params: unknown, signal: AbortSignal): Promise<unknown> {
  if (!isMethod(name)) throw new UserError(`There is no method "${name}".`);
  const parsed = (methods[name].params as z.ZodType).safeParse(params);
  if (!parsed.success) throw new UserError(`Bad parameters for ${name}: ${z.prettifyError(parsed.error)}`);
  return service.call(name, parsed.data as Params<MethodName>, signal);
}

/** Answers one client's calls and forwards pushes to it, until its port closes. */
export function serveConnection(port: Port, service: Host): void {
  const running = new Map<number, AbortController>();
  const send = (message: ServiceMessage): void => port.send(JSON.stringify(message));

  async function answer(id: number, name: string, params: unknown): Promise<void> {
    const controller = new AbortController();
    running.set(id, controller);
    try {
      // A cancel that is already queued spares the work, as when the user holds down an arrow key.
      await new Promise(setImmediate);
      controller.signal.throwIfAborted();
      const result = await validatedCall(service, name, params, controller.signal);
      controller.signal.throwIfAborted();
      send({ type: 'result', id, result });
    } catch (cause) {
      if (controller.signal.aborted) return;
      const error = cause instanceof Error ? cause : new Error(String(cause));
      if (!(error instanceof UserError)) console.error(`${name} failed:`, error);
      send({ type: 'error', id, name: error.name, message: error.message });
    } finally {
      running.delete(id);
    }
  }

  const unsubscribe = service.subscribe((push) => send({ type: 'push', push }));
  port.onMessage((text) => {
    const message = parseMessage(text);
    if (message?.type === 'call') void answer(message.id, message.name, message.params);
    else if (message) running.get(message.id)?.abort();
  });
  port.onClose(() => {
    unsubscribe();
    for (const controller of running.values()) controller.abort();
  });
  send({ type: 'ready' });
}
