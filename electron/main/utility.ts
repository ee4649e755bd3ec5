import { enableCompileCache } from 'node:module';
import type { MessagePortMain } from 'electron';
import type { Port } from '#shared/rpc.ts';

function messagePort(port: MessagePortMain): Port {
  return {
    send: (message) => port.postMessage(message),
    onMessage: (listener) => port.on('message', ({ data }) => listener(data)).start(),
    onClose: (listener) => port.on('close', listener),
  };
}

/** The utility process. A message with a port is a window connecting; one without asks it to stop. */
async function start(): Promise<void> {
  const [{ openService }, { hostService }, { serveConnection }] = await Promise.all([
    import('#electron/service/service.ts'),
    import('#electron/service/host.ts'),
    import('#electron/server/connection.ts'),
  ]);
  const options = JSON.parse(process.argv[2] ?? '');
  const service = hostService(openService(options), options);
  process.parentPort.on('message', ({ ports: [port] }) => {
    if (port) serveConnection(messagePort(port), service);
    else void service.close().finally(() => process.exit(0));
  });
}

enableCompileCache();
start().catch((error: Error) => {
  process.parentPort.postMessage(error.message);
  // Lets the message leave first.
  setTimeout(() => process.exit(1), 100);
});
