import { once } from 'node:events';
import { get } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { startServer } from '#electron/server/server.ts';
import { fixture } from '#test/support/fixture.ts';

async function served() {
  const folders = fixture();
  const session = folders.session().prompt('Fix it').reply('Done');
  const service = await folders.open();
  const server = await startServer(service, 0);
  onTestFinished(() => server.close());
  const { hostname, port, pathname, origin } = new URL(server.url);
  const request = async (path, headers = {}) =>
    (await once(get({ hostname, port, path, headers }), 'response'))[0].resume();
  const socket = (path, headers = {}) => new WebSocket(`ws://${hostname}:${port}${path}`, { headers });
  return { folders, service, session, hostname, port, base: pathname, origin, request, socket };
}

test('the page is served on loopback, under a strict policy', async () => {
  const { hostname, base, request } = await served();
  expect(hostname).toBe('127.0.0.1');
  const { statusCode, headers } = await request(base);
  expect(statusCode).toBe(200);
  expect(headers['content-security-policy']).toContain("default-src 'none'; script-src 'self';");
  expect(headers['referrer-policy']).toBe('no-referrer');
  expect((await request(base.slice(0, -1))).headers.location).toBe(base);
  // An SSH tunnel may use another port.
  expect((await request(base, { host: 'localhost:9000', origin: 'http://localhost:9000' })).statusCode).toBe(200);
});

test('pages and sockets need the token, a loopback Host and their own Origin', async () => {
  const { base, port, request, socket } = await served();
  const other = await served();
  const cases = [
    ['/', {}],
    [other.base, {}],
    [`${base.slice(0, -2)}/`, {}],
    [base, { host: `example.test:${port}` }],
    [base, { host: `localhost.example.test:${port}` }],
    [base, { origin: 'https://example.test' }],
    [base, { origin: other.origin }],
    [base, { origin: 'null' }],
  ];
  for (const [path, headers] of cases) {
    expect((await request(path, headers)).statusCode).toBe(403);
    await expect(once(socket(`${path}socket`, headers), 'open')).rejects.toThrow('403');
  }
});

test('no path leads out of the built interface', async () => {
  const { base, request } = await served();
  for (const up of ['../../', '%2e%2e/%2e%2e/', '..%2f..%2f', '..\\..\\']) {
    expect((await request(`${base}${up}package.json`)).statusCode).toBe(404);
  }
});

test('a socket answers calls, and outlives malformed messages', async () => {
  const { base, origin, session, socket } = await served();
  const client = socket(`${base}socket`, { origin });
  const received = [];
  client.on('message', (text) => received.push(JSON.parse(text)));
  await once(client, 'open');
  for (const junk of ['{', 'null', '{"type":"call"}', Buffer.from([0, 255])]) client.send(junk);
  client.send(JSON.stringify({ type: 'call', id: 1, name: 'sessions.list', params: {} }));
  await expect
    .poll(() => received.filter(({ type }) => type !== 'push'), { timeout: 20_000 })
    .toMatchObject([{ type: 'ready' }, { type: 'result', id: 1, result: [{ id: session.id }] }]);
});

test('serve explains a bad port, a busy port and an unknown session', async () => {
  const { folders, port } = await served();
  const failure = (text) => ({ status: 2, stdout: '', stderr: expect.stringContaining(text) });
  expect(folders.cli('serve', '--port', 'http')).toEqual(failure('--port takes 0 to 65535'));
  expect(folders.cli('serve', '--port', port)).toEqual(failure(`Port ${port} is in use.`));
  expect(folders.cli('serve', 'f00')).toEqual(failure('No session starts with "f00"'));
});
