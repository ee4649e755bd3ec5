import { describe, expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { carried, opened, textsOf } from '#test/support/opened.ts';
import { assistant, call, jsonl, record, result, SESSION, user, writeTranscript } from '#test/support/records.ts';

const ask = user('a', null, 'ask');

describe('usage', () => {
  test.each([[{ requestId: 'req_1' }], [{}]])(
    'a response split over lines counts once, from the last (%o)',
    async (fields) => {
      const line = (uuid, parent, output_tokens) =>
        assistant(
          uuid,
          parent,
          uuid,
          { id: 'msg', usage: { input_tokens: 3, cache_read_input_tokens: 900, output_tokens } },
          fields,
        );
      const { history } = await opened(jsonl(ask, line('b', 'a', 1), line('c', 'b', 70)));
      expect([...history.responses.values()]).toMatchObject([
        { id: 'msg', promptTokens: 903, usage: { input: 3, cacheRead: 900, output: 70 } },
      ]);
    },
  );

  test('with several iterations, the top level is billed and the last is the context', async () => {
    const iterations = [{ input_tokens: 1000 }, { input_tokens: 1200 }];
    const { history } = await opened(
      jsonl(ask, assistant('b', 'a', 'x', { usage: { input_tokens: 2200, output_tokens: 9, iterations } })),
    );
    expect(history.responses.get('msg_b')).toMatchObject({ promptTokens: 1200, usage: { input: 2200 } });
  });

  test('a provider that reports nothing has unknown figures, and estimated sizes', async () => {
    const { session } = await opened(
      jsonl(ask, assistant('b', 'a', 'x', { model: 'glm-4.7', usage: { input_tokens: 0, output_tokens: 0 } })),
    );
    const [request] = session.replay.requests;
    expect(request.response).toMatchObject({ promptTokens: null, usage: { cacheRead: null, cacheWrite: null } });
    expect(request.tokens).toBeGreaterThan(0);
  });

  test('replies made up by the client are no responses, and an API error is not sent', async () => {
    const error = assistant('b', 'a', 'API Error: 500', { model: '<synthetic>' }, { isApiErrorMessage: true });
    const { session } = await opened(jsonl(ask, error, user('c', 'b', 'again'), assistant('d', 'c', 'ok')));
    expect([...session.history.responses.keys()]).toEqual(['msg_d']);
    expect(carried(session, 'msg_d')).toEqual(['ask', 'again']);
  });
});

describe('the parent chain', () => {
  const abandoned = ({ history }) => history.events.filter((event) => event.abandoned).map((event) => event.label);

  test('parallel calls fork the tree but are all sent', async () => {
    const bash = (uuid, parent) => assistant(uuid, parent, call(`t${uuid}`, 'Bash', { command: uuid }), { id: 'msg' });
    const { session } = await opened(
      jsonl(
        ask,
        bash('b', 'a'),
        result('rb', 'b', 'tb', 'B'),
        bash('c', 'b'),
        result('rc', 'c', 'tc', 'C'),
        assistant('d', 'rb', 'done'),
      ),
    );
    expect(carried(session, 'msg_d')).toEqual(['ask', 'command: b', 'command: c', 'B', 'C']);
    expect(abandoned(session)).toEqual([]);
  });

  test('a rewind abandons its branch', async () => {
    const { session } = await opened(
      jsonl(
        ask,
        assistant('b', 'a', 'B'),
        user('c', 'b', 'C'),
        assistant('d', 'c', 'D'),
        user('e', 'b', 'E'),
        assistant('f', 'e', 'F'),
      ),
    );
    expect(abandoned(session)).toEqual(['C', 'D']);
    expect(carried(session, 'msg_f')).toEqual(['ask', 'B', 'E']);
    expect(session.replay.request('msg_f')).toMatchObject({ transition: 'rewind', keep: 2 });
  });

  test.each([
    ['a dangling parent', [ask, assistant('b', 'a', 'B'), user('c', 'gone', 'C')]],
    ['a cycle', [user('a', 'c', 'ask'), assistant('b', 'a', 'B'), user('c', 'b', 'C')]],
    ['a record that is its own parent', [ask, assistant('b', 'b', 'B'), user('c', 'b', 'C')]],
    ['a response written before its prompt', [assistant('b', 'a', 'B'), ask, user('c', 'b', 'C')]],
    [
      'records that a resume wrote again',
      [ask, assistant('b', 'a', 'B'), ask, assistant('b', 'a', 'B'), user('c', 'b', 'C')],
    ],
    [
      'an error written late',
      [ask, assistant('b', 'a', 'B'), record('x', 'a', { type: 'system', subtype: 'api_error' }), user('c', 'x', 'C')],
    ],
  ])('%s loses nothing', async (_, records) => {
    const { session } = await opened(jsonl(...records, assistant('d', 'c', 'D')));
    expect(carried(session, 'msg_d')).toEqual(['ask', 'B', 'C']);
    expect(abandoned(session)).toEqual([]);
  });
});

describe('a prompt typed mid-turn is shown once, and sent after the result', () => {
  const queue = (operation, content) => ({ type: 'queue-operation', operation, content, sessionId: SESSION });
  const attached = record('q', 'r', { type: 'attachment', attachment: { type: 'queued_command', prompt: 'wait' } });
  const done = result('r', 'b', 't', 'out');
  test.each([
    ['only as an attachment', [done, attached]],
    ['only as queue operations', [queue('enqueue', 'wait'), done, queue('remove')]],
    ['as both', [queue('enqueue', 'wait'), queue('remove', 'wait'), done, attached]],
    ['as a record of its own', [queue('enqueue', 'wait'), done, queue('dequeue'), user('u', 'r', 'wait')]],
  ])('%s', async (_, middle) => {
    const last = middle.findLast((one) => one.uuid).uuid;
    const { session, service } = await opened(
      jsonl(ask, assistant('b', 'a', call('t', 'Bash', { command: 'ls' })), ...middle, assistant('d', last, 'D')),
    );
    expect(textsOf(session, 'prompt')).toEqual(['ask', 'wait']);
    expect(carried(session, 'msg_d')).toEqual(['ask', 'command: ls', 'out', 'wait']);
    expect((await service.call('search.page', { text: 'wait' })).hits).toMatchObject([{ kind: 'prompt' }]);
  });
});

test("what the client writes in the user's name is no prompt", async () => {
  const texts = [
    '[Request interrupted by user]',
    '<command-name>/model</command-name>',
    '<task-notification>x',
    '<system-reminder>x</system-reminder>',
    '<system-reminder>x</system-reminder>\nfix it',
  ];
  const { history } = await opened(jsonl(...texts.map((text, index) => user(`u${index}`, `u${index - 1}`, text))));
  expect(history.events.map(({ kind }) => kind)).toEqual([
    'interrupt',
    'local-command',
    'notification',
    'reminder',
    'prompt',
  ]);
  expect(history.events[4].label).toBe('fix it');
});

describe('subagents', () => {
  const side = { isSidechain: true };
  const parent = [
    ask,
    assistant('b', 'a', call('t', 'Task', { description: 'Look', prompt: 'look around', subagent_type: 'Explore' })),
  ];
  const child = [user('s', null, 'look around', side), assistant('s2', 's', 'found', {}, side)];
  const rest = [result('r', 'b', 't', 'found'), assistant('d', 'r', 'D')];
  test.each([
    ['inline', null],
    ['beside the sessions', '-work-shop/agent-x1.jsonl'],
    ['in a folder', `-work-shop/${SESSION}/subagents/agent-x1.jsonl`],
  ])('%s', async (_, name) => {
    const folders = fixture();
    writeTranscript(folders, jsonl(...parent, ...(name ? [] : child), ...rest));
    if (name) writeTranscript(folders, jsonl(...child), name);
    const { sessions } = (await folders.open()).context;
    const session = sessions.open(SESSION);
    expect(sessions.list()).toHaveLength(1);
    expect([...session.history.agents.values()]).toMatchObject([
      { type: 'Explore', description: 'Look', call: { toolUseId: 't' } },
    ]);
    expect(carried(session, 'msg_s2')).toEqual(['look around']);
    expect(carried(session, 'msg_d')).toHaveLength(3);
    expect(textsOf(session, 'prompt')).toEqual(['ask']);
  });
});

test("a fork's copies count once", () => {
  const folders = fixture();
  const shared = [ask, assistant('b', 'a', 'B')];
  writeTranscript(
    folders,
    jsonl(...shared.map((one) => ({ ...one, sessionId: 'fork', session_id: SESSION })), user('c', 'b', 'C')),
    '-work-shop/fork.jsonl',
  );
  writeTranscript(folders, jsonl(...shared));
  expect(folders.json('index')).toEqual({ sessions: 2, records: 3, unreadable: 0 });
  expect(Object.fromEntries(folders.json('sessions').map(({ id, forkOf }) => [id, forkOf]))).toEqual({
    fork: SESSION,
    [SESSION]: null,
  });
});

test('projects are told apart by their recorded folders, and worktrees go together', () => {
  const folders = fixture();
  const cwds = ['/home/文档', '/home/项目', 'C:\\Users\\dev\\shop', '/home/文档/.claude/worktrees/fix'];
  for (const [index, cwd] of cwds.entries())
    writeTranscript(folders, jsonl(user(`u${index}`, null, 'hi', { cwd })), `-home---/s${index}.jsonl`);
  expect(folders.json('sessions').map(({ cwd, project }) => [cwd, project])).toEqual(
    cwds.map((cwd, index) => [cwd, cwds[index % 3]]),
  );
});
