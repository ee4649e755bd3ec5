import { expect, test } from 'vitest';
import { applyMove, formatRoute, HOME, parseRoute } from '#renderer/state/route.ts';

const place = applyMove(HOME, {
  session: 'a/b c+项目',
  view: 'files',
  at: 'msg_1',
  selection: { kind: 'event', id: 's:u:0' },
  params: { 'files.path': 'C:\\a&b=#?%.ts' },
});

test('a place survives its address', () => {
  expect(parseRoute(formatRoute(place))).toEqual(place);
});

test('a view keeps the playhead and the selection, and another session starts afresh', () => {
  expect(applyMove(place, { view: 'cache', params: { 'files.path': null } })).toEqual({
    ...place,
    view: 'cache',
    params: {},
  });
  expect(applyMove(place, { session: 'other' })).toEqual({ ...HOME, screen: 'session', session: 'other' });
});

test('a mistyped address still leads somewhere', () => {
  expect(['', '#', '#/nowhere', '#/session'].map(parseRoute)).toEqual([HOME, HOME, HOME, HOME]);
  expect(parseRoute('#/session/%E0/nothing?sel=event')).toMatchObject({ view: 'timeline', selection: null });
});
