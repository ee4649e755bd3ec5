import { expect, test } from 'vitest';
import { defineTool } from '#electron/demo/writer/head.ts';
import type { Transcript } from '#electron/demo/writer/transcript.ts';
import { analyseCache } from '#shared/cache/analysis.ts';
import { changesOf } from '#shared/cache/changes.ts';
import { explain } from '#shared/cache/explain.ts';
import { prefixOf } from '#shared/cache/prefix.ts';
import { disagreementOf } from '#shared/cache/reasoning.ts';
import { answering, cachedBy, carryOn, output, study, warmSession } from './sessions.ts';

function told(transcript: Transcript) {
  const { step, loss } = study(transcript).last;
  return loss && explain(step, loss);
}

function picture(transcript: Transcript) {
  const { session, last } = study(transcript);
  return { ...prefixOf(session.replay, last), changes: changesOf(session.replay, last.step.request), last };
}

const findingsOf = (transcript: Transcript) => analyseCache(study(transcript).session, () => []).findings;

test.each<[string, string, (transcript: Transcript) => Transcript, string]>([
  ['model-changed', 'recorded', (t) => t.switchModel('claude-sonnet-5'), 'from claude-opus-5-5 to claude-sonnet-5'],
  ['ttl-expired', 'inferred', (t) => t.idle(12), 'longer than the 5-minute lifetime'],
  ['tools-changed', 'recorded', (t) => t.changeTools({ remove: ['Grep'] }), 'Grep was removed'],
  ['system-changed', 'recorded', (t) => t.changeSystem('Be brief.'), 'was rewritten'],
  ['compaction', 'recorded', (t) => t.compact('Rows are fine.'), 'A summary replaced'],
])('%s is %s', (cause, evidence, act, words) => {
  const explanation = expect.stringContaining(words);
  expect(told(carryOn(act(warmSession())))).toMatchObject({
    cause,
    evidence,
    explanation,
    expected: cause === 'compaction',
  });
});

test('where the head is not recorded, the service names the cause or nobody does', () => {
  const broken = (reason?: string) => {
    const transcript = warmSession({ generation: 'B' });
    return told(carryOn(answering(transcript, 0, cachedBy(transcript) + 80, reason).record({ type: 'cost-state' })));
  };
  expect(broken('system_changed')).toMatchObject({ cause: 'system-changed', evidence: 'recorded' });
  for (const reason of [undefined, 'unavailable', 'previous_message_not_found']) {
    expect(broken(reason)).toMatchObject({
      cause: 'unexplained',
      evidence: 'unverified',
      hints: [expect.stringContaining('was resumed')],
    });
  }
});

test('a pause is the cause of a loss that a recap should have prevented and did not', () => {
  const transcript = warmSession({ generation: 'B' });
  const cached = cachedBy(transcript);
  transcript.idle(3).record({ type: 'system', subtype: 'away_summary', content: 'You were checking rows.' });
  expect(told(carryOn(answering(transcript.idle(3), 0, cached + 80)))).toMatchObject({
    cause: 'ttl-expired',
    explanation: expect.stringMatching(/^6 min/),
  });
});

test('missing just the last write, moments after it, is put down to timing', () => {
  const transcript = warmSession({ generation: 'A' }).prompt('Again.').tool('Grep', { pattern: 'row' }, output(3000));
  const cached = cachedBy(transcript);
  expect(told(answering(transcript.bash('date', 'Monday'), cached, 3100).reply('Done.'))).toMatchObject({
    cause: 'write-pending',
    evidence: 'inferred',
  });
});

const manyCalls = (transcript: Transcript) =>
  transcript.prompt('All at once.').parallel((actor) => Array.from({ length: 15 }, (_, n) => actor.bash(`echo ${n}`)));

const firstToolLoad = (transcript: Transcript) =>
  transcript
    .prompt('Deploy.')
    .attachment({ type: 'deferred_tools_delta', addedNames: ['Deploy'] }, 'Deploy')
    .tool('ToolSearch', { query: 'Deploy' }, { content: [{ type: 'tool_reference', tool_name: 'Deploy' }] });

const thoughtTwice = (transcript: Transcript) =>
  transcript.prompt('Why?').think('Hm.').bash('date').reply('So.').prompt('And?').think('Well.');

// The last two columns are the causes of a read that ends before the first message, and of one that ends among them.
test.each<[string, string, (transcript: Transcript) => Transcript, string, string]>([
  ['a restart', 'claude-opus-4-6', (t) => t.localCommand('/exit', 'Bye').prompt('Back.'), 'restarted', 'restarted'],
  ['many blocks', 'claude-opus-4-6', manyCalls, 'lookback-exceeded', 'unexplained'],
  ['the first tool load', 'claude-opus-4-6', firstToolLoad, 'tools-changed', 'unexplained'],
  ['a first thought', 'claude-opus-4-5', (t) => t.prompt('Why?').think('Hm.'), 'settings-changed', 'settings-changed'],
  ['a first thought', 'claude-opus-4-6', (t) => t.prompt('Why?').think('Hm.'), 'unexplained', 'unexplained'],
  ['an earlier thought', 'claude-sonnet-4-5', thoughtTwice, 'messages-changed', 'messages-changed'],
  ['an earlier thought', 'claude-opus-4-5', thoughtTwice, 'unexplained', 'unexplained'],
])('%s on %s explains a loss only where the read fits it, and warns of none', (_, model, act, early, late) => {
  const broken = (read: number) => {
    const transcript = act(warmSession({ generation: 'B', model, lifetime: '1h' }, 150_000));
    return answering(transcript, read, cachedBy(transcript) + 3000 - read).reply('Done.');
  };
  const [whole, part] = [broken(500), broken(100_000)];
  expect([told(whole)?.cause, told(part)?.cause]).toEqual([early, late]);
  expect(findingsOf(whole).filter(({ severity }) => severity === 'warning')).toEqual([]);
});

test('reading more than expected is a disagreement and no break', () => {
  const transcript = warmSession({ generation: 'B' });
  const { last } = study(carryOn(answering(transcript, cachedBy(transcript) + 900, 10, 'unavailable')));
  expect(last.loss).toBeNull();
  expect(disagreementOf(last)).toContain('900 tokens more. That is no break');
});

test('a break within 1% of the prediction is not passed off as agreement', () => {
  const transcript = warmSession({ generation: 'B' }, 200_000);
  const { last } = study(carryOn(answering(transcript, cachedBy(transcript) - 1500, 1580)));
  expect(disagreementOf(last)).toBe('The service read 1,500 tokens fewer. The break was not foreseen.');
});

test('a cache that outlives its lifetime has not broken', () => {
  const transcript = warmSession();
  expect(told(carryOn(answering(transcript, cachedBy(transcript) - 30, 110).idle(5)))).toBeNull();
});

test('the picture of an intact prefix keeps every earlier block, with the edit and the reminder after them', () => {
  const transcript = warmSession().prompt('Change it.').read('a.ts').edit('a.ts', '1', '2');
  const { previous, current, divergence, last } = picture(
    transcript.changeOnDisk('a.ts', 'b\n').remind('a.ts').reply('Seen.'),
  );
  expect(divergence).toBeNull();
  expect(current.slice(0, previous.length).map(({ id, fate }) => [id, fate])).toEqual(
    previous.map(({ id }) => [id, 'kept']),
  );
  expect(current.slice(previous.length).map(({ fate }) => fate)).toEqual(['new', 'new', 'new']);
  expect(current.at(-1)).toMatchObject({ category: 'reminder', breakpoint: true });
  expect(current.reduce((sum, { tokens }) => sum + tokens, 0)).toBe(last.step.request.tokens);
});

test('the divergence is the changed block, and its two texts can be compared', () => {
  const { previous, current, divergence, changes } = picture(carryOn(warmSession().changeSystem('Be brief.')));
  const at = divergence?.block ?? -1;
  expect(divergence).toMatchObject({ located: true, comparable: true });
  expect([previous[at], current[at]]).toMatchObject([
    { category: 'system', fate: 'dropped' },
    { category: 'system', fate: 'new' },
  ]);
  expect(current[at + 1]?.fate).toBe('recomputed');
  expect(changes).toHaveLength(1);
  expect(changes[0]?.after).toBe(`${changes[0]?.before}\n\nBe brief.`);
});

test('tool definitions are compared by name', () => {
  const add = [defineTool('Grep', 'Now with colour.'), defineTool('Deploy', 'Ships it.')];
  const { changes } = picture(carryOn(warmSession().changeTools({ remove: ['Glob', 'Grep'], add })));
  expect(changes.map(({ label, before, after }) => [label, before !== null, after !== null])).toEqual([
    ['Glob', true, false],
    ['Grep', true, true],
    ['Deploy', false, true],
  ]);
});

test('a read of just what an earlier request cached ends where that request did, whatever the estimates', () => {
  const transcript = carryOn(warmSession({ generation: 'A' }));
  const [cached, { current: earlier }] = [cachedBy(transcript), picture(transcript)];
  carryOn(answering(transcript, cached, 9000));
  const { current, divergence } = picture(carryOn(answering(transcript, cached, 9100)));
  expect(current[(divergence?.block ?? 0) - 1]?.id).toBe(earlier.at(-1)?.id);
});

test('a read that ends inside the unrecorded part cuts it, and offers no diff', () => {
  const transcript = warmSession({ generation: 'A' });
  const { current, divergence } = picture(carryOn(answering(transcript, 500, cachedBy(transcript) - 420)));
  expect(divergence).toEqual({ block: 1, located: false, comparable: false });
  expect(current.slice(0, 2)).toMatchObject([
    { category: 'unrecorded', fate: 'kept', tokens: 500 },
    { category: 'unrecorded', fate: 'recomputed' },
  ]);
});

test('growth, a compaction and a rewind raise nothing', () => {
  const transcript = carryOn(carryOn(warmSession({}, 150_000)).rewind());
  expect(findingsOf(carryOn(transcript.compact('Rows are fine.')))).toEqual([]);
});

test('a chosen break is a warning when it is dear and a note when it is cheap', () => {
  const switched = (tokens: number) => findingsOf(carryOn(warmSession({}, tokens).switchModel('claude-opus-5')));
  const [[dear], [cheap]] = [switched(150_000), switched(10_000)];
  expect(dear).toMatchObject({
    kind: 'cache-break',
    severity: 'warning',
    title: expect.stringMatching(/for \$0\.8\d more/),
  });
  expect(cheap?.severity).toBe('note');
  expect(dear?.weight).toBeGreaterThan(cheap?.weight ?? 0);
});

test('a switch of model after the cache had expired lost nothing avoidable', () => {
  const [finding] = findingsOf(carryOn(warmSession({}, 150_000).idle(90).switchModel('claude-opus-5')));
  expect(finding).toMatchObject({ severity: 'note', detail: expect.stringContaining('had expired in any case') });
});

test('pauses raise one warning at most, and only if the longer lifetime would have paid', () => {
  const severities = (pauses: number[]) => {
    const transcript = warmSession({}, 150_000);
    for (const minutes of pauses) carryOn(transcript.idle(minutes));
    return findingsOf(transcript)
      .map(({ severity }) => severity)
      .sort();
  };
  expect(severities([10, 20, 30])).toEqual(['note', 'note', 'warning']);
  expect(severities([10])).toEqual(['note']);
  expect(severities([600, 600])).toEqual(['note', 'note']);
});
