import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { NEW, NEW_LINE, OLD, OLD_LINE, PATCH } from './order.ts';

async function story(work) {
  const folders = fixture({ 'order.ts': OLD, 'cart.ts': 'const due = calculateTotal(cart.items);\n' });
  const session = folders.session().prompt('Look at the totals.').read('order.ts').read('cart.ts');
  work(session);
  const service = await folders.open();
  const trace = (text, at = session.lastRequest) => service.call('files.trace', { session: session.id, text, at });
  return { folders, session, service, trace };
}

const states = (hits) => hits.map(({ label, freshness }) => `${label}: ${freshness}`);

test('a name leads to where it is declared, then to where it is used', async () => {
  const { trace } = await story((s) => s.reply('Use calculateTotal.'));
  const { hits, verdict } = await trace('calculateTotal');
  expect(verdict).toBe('in-context');
  expect(states(hits)).toEqual(['Read order.ts: current', 'Read cart.ts: current']);
  expect(hits[0].excerpt.filter(({ matched }) => matched)).toEqual([
    { text: '3\texport function calculateTotal(items) {', matched: true },
  ]);
});

test('a copy is current, possibly outdated or outdated by where the request lies within the bounds', async () => {
  const { trace, session } = await story((s) =>
    s
      .changeOnDisk('order.ts', NEW)
      .reply(PATCH)
      .prompt('Apply it.')
      .edit('order.ts', OLD_LINE, 'x')
      .read('order.ts')
      .reply('It had changed.'),
  );
  const [, , suggestion, edit, , last] = session.requests;
  expect((await trace(PATCH.slice(PATCH.indexOf('```')), suggestion)).hits).toMatchObject([
    { label: 'Read order.ts', freshness: 'possibly-outdated', evidence: 'unverified' },
  ]);
  expect(states((await trace(OLD_LINE, edit)).hits)).toEqual([
    'Read order.ts: outdated',
    expect.stringMatching(/^Reply .*: outdated$/),
  ]);
  expect(states((await trace('export const load', last)).hits)).toEqual([
    'Read order.ts: current',
    'Read order.ts: outdated',
  ]);
});

test("the model's own edit outdates only the lines that it replaced", async () => {
  const { trace } = await story((s) => s.edit('order.ts', OLD_LINE, NEW_LINE).reply('Done.'));
  expect((await trace(OLD_LINE)).hits.find(({ label }) => label === 'Read order.ts')).toMatchObject({
    freshness: 'outdated',
    reason: expect.stringContaining('itself'),
  });
  expect(states((await trace('db.find(id)')).hits)).toEqual(['Read order.ts: current']);
  expect(states((await trace(NEW_LINE)).hits)).toEqual(['Edit order.ts: current']);
});

test('it says when a text was in nothing, or only in what was compacted away', async () => {
  const { trace, session } = await story((s) =>
    s.reply('Read.').compact('We looked at totals.').prompt('Go on.').reply(PATCH),
  );
  expect(await trace(OLD_LINE)).toMatchObject({
    verdict: 'dropped',
    hits: [],
    dropped: [{ label: 'Read order.ts', item: null }],
  });
  expect(await trace('sumOfPrices')).toMatchObject({ verdict: 'nowhere', hits: [], dropped: [] });
  // What was read later is no source.
  expect((await trace(OLD_LINE, session.requests[0])).verdict).toBe('nowhere');
});

test("a subagent's reading is not in its parent's context", async () => {
  let inner = '';
  const { trace } = await story((s) =>
    s
      .subagent({ description: 'Search', prompt: 'Find it.' }, (agent) => {
        inner = agent.tool('Grep', { pattern: 'rate' }, 'tax.ts: secretRate').reply('Found.').lastRequest;
      })
      .reply('Done.'),
  );
  expect((await trace('secretRate')).verdict).toBe('nowhere');
  expect((await trace('secretRate', inner)).verdict).toBe('in-context');
});

test('an outdated copy misleads only where the change touched the text', async () => {
  const { trace } = await story((s) =>
    s.reply('Read.').changeOnDisk('order.ts', NEW).prompt('Go on.').remind('order.ts').reply('Yes.'),
  );
  const read = async (text) => (await trace(text)).hits.find(({ label }) => label === 'Read order.ts');
  expect(await read(OLD_LINE)).toMatchObject({ freshness: 'outdated', misleads: true });
  expect(await read('db.find(id)')).toMatchObject({ freshness: 'outdated', misleads: false });
});

test('an explanation puts the outdated source first, beside the finding', async () => {
  const { service, session, folders } = await story((s) =>
    s.reply('Read.').changeOnDisk('order.ts', NEW).prompt('Round it.').remind('order.ts').reply(PATCH),
  );
  const { traces, findings } = await service.call('files.explain', { session: session.id, at: session.lastRequest });
  expect(traces[0].bestCopy).toMatchObject({ label: 'Read order.ts', freshness: 'outdated' });
  expect(traces.at(-1)).toMatchObject({ text: 'sumOfPrices', verdict: 'nowhere' });
  expect(findings).toMatchObject([{ kind: 'stale-snapshot' }]);
  expect((await service.call('files.explain', { session: session.id, at: session.requests[1] })).findings).toEqual([]);

  expect(folders.json('trace', session.id, OLD_LINE)).toMatchObject({
    request: session.lastRequest,
    hits: [{ freshness: 'outdated' }],
  });
  expect(folders.cli('trace', session.id, '--at', session.lastRequest).stdout).toContain('no longer in the file');
  expect(folders.cli('trace', session.id, ' ').status).toBe(2);
});
