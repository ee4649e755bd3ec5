import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import type { Host } from '#electron/service/host.ts';
import type { Port } from '#shared/rpc.ts';
import { UserError } from '#shared/user-error.ts';
import { readAsset } from './assets.ts';
import { serveConnection } from './connection.ts';

/** A browser keeps the theme and panes by origin, so the same port is tried first each time. */
const usualPort = 4717;

/** Any port passes, since an SSH tunnel may change it. Any other name could be DNS rebinding. */
const loopbackHost = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

export interface RunningServer {
  /** Holds the token. It is in the path, not a cookie, because cookies go to every port of a host. */
  url: string;
  close(): Promise<void>;
}

/** The path after the token, or null if the request may not be answered. */
function admittedPath({ url = '', headers: { host = '', origin } }: IncomingMessage, token: Buffer): string | null {
  if (!loopbackHost.test(host) || (origin !== undefined && origin !== `http://${host}`)) return null;
  const [, given = '', path = ''] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  const offered = Buffer.from(given);
  return offered.length === token.length && timingSafeEqual(offered, token) ? path : null;
}

function socketPort(socket: WebSocket): Port {
  socket.on('error', () => socket.terminate());
  return {
    send: (message) => socket.send(message),
    onMessage: (listener) => socket.on('message', (data) => listener(String(data))),
    onClose: (listener) => socket.on('close', listener),
  };
}

async function listen(server: Server, port: number | undefined): Promise<number> {
  try {
    await once(server.listen(port ?? usualPort, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const { code } = error as NodeJS.ErrnoException;
    throw new UserError(`Port ${port} ${code === 'EADDRINUSE' ? 'is in use' : `cannot be opened (${code})`}.`);
  }
}

/** Serves the interface and the service to this machine only. */
export async function startServer(service: Host, port?: number): Promise<RunningServer> {
  const token = Buffer.from(randomBytes(24).toString('hex'));
  const sockets = new WebSocketServer({ noServer: true });

  const server = createServer(async (request, response) => {
    const path = admittedPath(request, token);
    if (path === null) {
      response
        .writeHead(403, { 'content-type': 'text/plain' })
        .end('Open the address that "afterimage serve" printed.');
    } else if (path === '') {
      response.writeHead(308, { location: `/${token}/` }).end();
    } else {
      const { status, headers, body } = await readAsset(path);
      response.writeHead(status, headers).end(body);
    }
  });

  server.on('upgrade', (request, socket, head) => {
    socket.on('error', () => socket.destroy());
    if (admittedPath(request, token) !== '/socket') socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    else sockets.handleUpgrade(request, socket, head, (client) => serveConnection(socketPort(client), service));
  });

  return {
    url: `http://127.0.0.1:${await listen(server, port)}/${token}/`,
    async close(): Promise<void> {
      for (const client of sockets.clients) client.terminate();
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
