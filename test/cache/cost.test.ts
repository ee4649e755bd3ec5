import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { modelKey } from '#shared/cache/models.ts';
import { type Bill, costOf, costOfRecomputing, priceList } from '#shared/cache/prices.ts';
import { withLifetime, withRewrite } from '#shared/cache/what-if.ts';
import { fixture } from '#test/support/fixture.ts';
import { carryOn, study, warmSession, warmUp } from './sessions.ts';

const prices = priceList([]);
const NO_TOKENS = { input: 0, read: 0, write5m: 0, write1h: 0, output: 0, fast: false, us: false };
const bill = (model: string, rest: Partial<Bill>): Bill => ({ ...NO_TOKENS, model: modelKey(model), ...rest });

test.each<[string, Partial<Bill>, number | null]>([
  ['claude-opus-4-6', { input: 1e6, write5m: 1e6, write1h: 1e6, read: 1e6, output: 1e6 }, 46.75],
  ['claude-fable-5-2', { read: 1e6 }, 0.2],
  ['claude-opus-5-5[1m]', { input: 1e6, fast: true }, 8],
  ['claude-opus-4-6', { input: 1e6, us: true }, 5.5],
  ['claude-opus-4-6', { input: 1e6, fast: true }, null],
  ['claude-haiku-5-5', { read: 100_000 }, 0.001],
  ['claude-haiku-5-5', { read: 100_000, input: 100_000 }, 0.055],
  ['claude-sonnet-4-20250514', { input: 1e6 }, 3],
  ['us.anthropic.claude-opus-4-1-20250805-v1:0', { input: 1e6 }, 15],
  ['claude-haiku-4-5@20251001', { input: 1e6 }, 1],
  ['claude-opus-5-9', { input: 1e6 }, null],
  ['claude-opus-4-6', {}, null],
])('%s with %o costs %s', (model, tokens, cost) => {
  expect(costOf(bill(model, tokens), prices)).toEqual(cost && expect.closeTo(cost, 9));
});

test('a break costs the write rate less the read rate', () => {
  expect(costOfRecomputing(bill('claude-opus-4-6', { write1h: 200_000 }), 100_000, prices)).toBeCloseTo(0.95, 9);
  expect(costOfRecomputing(bill('claude-opus-4-6', { input: 200_000 }), 100_000, prices)).toBeCloseTo(0.45, 9);
});

test.each([
  ['5m', '1h'],
  ['1h', '5m'],
] as const)('a %s session, run again at %s, is billed as the same session with that lifetime', (lifetime, other) => {
  const play = (at: '5m' | '1h') => study(carryOn(carryOn(warmSession({ lifetime: at }).idle(20)).idle(90))).session;
  const { recorded, changed } = withLifetime(play(lifetime), null, other, prices);
  expect(changed).toEqual(withLifetime(play(other), null, other, prices).recorded);
  expect(changed.cacheRead).not.toBe(recorded.cacheRead);
});

test('a rewritten block loses everything after it, once or at every request', () => {
  const { session, ledger } = study(carryOn(carryOn(warmSession())));
  const { request } = (ledger[3] as (typeof ledger)[number]).step;
  const reads = ledger.map(({ bill: { read } }) => read);
  const lost = (text: string, repeated: boolean) => {
    const block =
      session.replay.items(request).find(({ item }) => session.replay.text(item).includes(text))?.item.id ?? '';
    const { recorded, changed } = withRewrite(session, request, { block, repeated }, prices);
    expect(changed.cacheRead + changed.cacheWrite).toBe(recorded.cacheRead + recorded.cacheWrite);
    return recorded.cacheRead - changed.cacheRead;
  };
  const [, first = 0, , fourth = 0, fifth = 0] = reads;
  expect(lost('Runs a shell command', false)).toBe(fourth);
  expect(lost('Runs a shell command', true)).toBe(fourth + fifth);
  expect(lost('row 1 is fine', false)).toBe(fourth - first);
  expect(lost('row 1 is fine', true)).toBe(fourth + fifth - 2 * first);
  expect(lost('Go on.', false)).toBe(0);
});

test('totals count a fork once, say what they leave out and follow the price that the user sets', async () => {
  const folders = fixture();
  const parent = warmUp(folders.session({ generation: 'B' }), 150_000);
  const fork = '00000000-0000-4000-8000-000000000001';
  const copy = readFileSync(parent.file, 'utf8').replaceAll(parent.id, fork);
  writeFileSync(parent.file.replace(parent.id, fork), copy);
  carryOn(parent.switchModel('claude-opus-9'));
  const service = await folders.open();
  const totals = () => service.call('cache.costs', { by: 'project' });
  const title = async () => (await service.call('findings.list', { session: parent.id }))[0]?.title;

  const before = await totals();
  expect(before).toMatchObject({
    copies: 3,
    total: { requests: 4, unpriced: 1, unpricedModels: ['claude-opus-9'], breaks: 1, breakCost: null },
  });
  expect(await title()).not.toContain('$');

  const rates = { input: 0, write5m: 10, write1h: 0, read: 0, output: 0 };
  await service.call('cache.setPrice', { model: 'claude-opus-9-20270101', rates });
  const written = (await service.call('cache.requests', { session: parent.id })).at(-1)?.usage.cacheWrite ?? 0;
  expect((await totals()).total).toMatchObject({
    unpriced: 0,
    cost: expect.closeTo((before.total.cost ?? 0) + written / 1e5, 9),
  });
  await service.context.sessions.analyse();
  expect(await title()).toMatch(/for \$1\.5\d more/);

  await service.call('cache.setPrice', { model: 'claude-opus-9', rates: null });
  expect(await totals()).toEqual(before);
});

test('the command line lists each response once, subagents included, and prices them', () => {
  const folders = fixture();
  const transcript = warmUp(folders.session()).prompt('Delegate.').say('On it.');
  transcript.subagent({ description: 'Look', prompt: 'Look around.' }, (agent) =>
    agent.bash('ls', 'a').reply('One file.'),
  );
  transcript.apiError('API Error: 500').idle(30).prompt('Again.');
  transcript
    .override({ usage: { output_tokens: 1 }, message: { stop_reason: null } })
    .reply('A reply of many more tokens than one.');

  const rows = folders.json('requests', transcript.id);
  expect(rows.map(({ agent }: { agent: string | null }) => agent !== null)).toEqual([
    false,
    false,
    false,
    false,
    true,
    true,
    false,
  ]);
  expect(rows[1].cache).toMatchObject({ simulatedRead: rows[0].usage.cacheWrite, broke: false, cause: null });
  expect(rows.at(-1)).toMatchObject({
    placeholderOutput: true,
    cache: { simulatedRead: 0, broke: true, cause: 'ttl-expired' },
  });
  expect(folders.cli('cost', '--by', 'cause').stdout).toMatch(
    /Cache expired[\s\S]*undercounted in 1 request[\s\S]*API list prices/,
  );
  expect(folders.cli('prices', 'claude-x', '--set', '1,2,3')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('five rates'),
  });
  expect(folders.json('prices', 'claude-x', '--set', '1,2,3,0.025,5')).toMatchObject([
    { overridden: true, rates: { read: 0.025 } },
  ]);
}, 30_000);
