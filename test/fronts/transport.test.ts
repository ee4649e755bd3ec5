import { expect, onTestFinished, test, vi } from 'vitest';
import { serveConnection } from '#electron/server/connection.ts';
import { createClient } from '#renderer/platform/client.ts';
import { fixture } from '#test/support/fixture.ts';

const asPort = (port) => ({
  send: (message) => port.postMessage(message),
  onMessage: (listener) => port.on('message', listener),
  onClose: (listener) => port.on('close', listener),
});

/** A client joined to the real service by real ports. `ends` are the service's, one a connection. */
async function connected() {
  const folders = fixture();
  const session = folders.session({ title: 'Fix the cart' }).prompt('Fix it').reply('Done');
  const service = await folders.open();
  const ends = [];
  const client = createClient(async () => {
    const { port1, port2 } = new MessageChannel();
    ends.push(port1);
    serveConnection(asPort(port1), service);
    return asPort(port2);
  });
  onTestFinished(() => {
    for (const end of ends) end.unref();
  });
  return { client, service, session, ends };
}

test('a call made before the connection opens is answered', async () => {
  const { client, session } = await connected();
  expect(client.connection.state()).toBe('connecting');
  expect(await client.call('sessions.list', {})).toMatchObject([{ id: session.id, title: 'Fix the cart' }]);
  expect(client.connection.state()).toBe('open');
});

test("an error keeps its name and the service's own words", async () => {
  const { client, service } = await connected();
  const direct = await service.call('sessions.resolve', { session: 'nothing' }).catch((error) => error);
  await expect(client.call('sessions.resolve', { session: 'nothing' })).rejects.toMatchObject({
    name: 'UserError',
    message: direct.message,
  });
});

test('unknown methods and bad parameters never reach the service', async () => {
  const { client, service } = await connected();
  const reached = vi.spyOn(service, 'call');
  await expect(client.call('constructor', {})).rejects.toThrow('There is no method "constructor".');
  await expect(client.call('sessions.resolve', { session: 7 })).rejects.toThrow(/Bad parameters.*string/s);
  expect(reached).not.toHaveBeenCalled();
});

test('a cancelled call rejects, and its work is never started', async () => {
  const { client } = await connected();
  await client.call('sessions.list', {});
  const controller = new AbortController();
  const update = client.call('settings.update', { redactionTerms: ['acme'] }, controller.signal);
  controller.abort();
  await expect(update).rejects.toMatchObject({ name: 'AbortError' });
  expect((await client.call('settings.get', {})).redactionTerms).toEqual([]);
});

test('a lost connection fails the calls in flight, then calls and pushes resume', async () => {
  const { client, ends } = await connected();
  await client.call('sessions.list', {});
  const states = [];
  const pushes = [];
  client.connection.subscribe(() => states.push(client.connection.state()));
  client.subscribe((push) => pushes.push(push.type));

  ends[0].close();
  await expect(client.call('sessions.list', {})).rejects.toThrow('The connection to the service was lost.');
  await client.call('settings.update', { welcomed: true });
  expect(states).toEqual(['lost', 'open']);
  expect(pushes).toContain('saved');
});

test('a refused page says what to do', async () => {
  const client = createClient(async () => 'refused');
  await expect(client.call('sessions.list', {})).rejects.toThrow('Open the new address');
  expect(client.connection.state()).toBe('refused');
});
