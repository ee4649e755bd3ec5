import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { assistant, call, jsonl, SESSION, user, writeTranscript } from '#test/support/records.ts';

function forgetful(generation: 'B' | 'D') {
  const folders = fixture();
  const transcript = folders
    .session({ generation })
    .prompt('Always use tabs. The blue one is for Ada.')
    .reply('Noted')
    .prompt('Go on')
    .reply('Done')
    .compact('Work began.')
    .prompt('Write it')
    .write('a.ts', 'if (a) {\n  b();\n}\n')
    .reply('Written');
  return { folders, session: transcript.id };
}

const brief = (findings: { kind: string; severity: string; evidence: string }[]) =>
  findings
    .filter(({ kind }) => kind.endsWith('-instruction'))
    .map(({ kind, severity, evidence }) => `${kind} ${severity} ${evidence}`);

test("today's CLAUDE.md makes a loss a note only where the log does not record the file", async () => {
  for (const [generation, lost] of [
    ['B', 'note inferred'],
    ['D', 'warning recorded'],
  ] as const) {
    const { folders, session } = forgetful(generation);
    folders.write({ 'CLAUDE.md': '- Always use tabs\n' });
    const service = await folders.open();
    expect(brief(await service.call('findings.list', { session }))).toEqual([
      'broken-instruction warning recorded',
      `lost-instruction ${lost}`,
    ]);
  }
});

test('marks, overruled verdicts and dismissals are saved and reach the findings', async () => {
  const { folders, session } = forgetful('D');
  const service = await folders.open();
  const { instructions, compactions } = await service.call('compaction.ledger', { session });
  const [instruction = '', event = '', compaction = ''] = [
    instructions[0]?.id,
    instructions[0]?.at.event,
    compactions[0]?.id,
  ];
  await expect(service.call('compaction.mark', { session, event, quote: 'not in the prompt' })).rejects.toThrow(
    'Select words',
  );
  await expect(
    service.call('compaction.overrule', { session, instruction, compaction: 'x', verdict: 'kept' }),
  ).rejects.toThrow('not in force');

  const marked = await service.call('compaction.mark', { session, event, quote: 'The blue one is for Ada' });
  await service.call('compaction.overrule', { session, instruction, compaction, verdict: 'kept' });
  expect(await folders.json('compactions', session)).toMatchObject([
    {
      id: compaction,
      instructions: [
        { quote: 'Always use tabs', verdict: 'kept', overruled: true, breaches: [{ rule: 'kept' }] },
        { quote: 'The blue one is for Ada', verdict: 'lost', standing: 'marked' },
      ],
    },
  ]);
  const lost = async () =>
    (await service.call('findings.list', { session })).flatMap(({ kind, quote }) =>
      kind === 'lost-instruction' ? quote : [],
    );
  expect(await lost()).toEqual(['The blue one is for Ada']);

  await service.call('compaction.overrule', { session, instruction, compaction, verdict: null });
  await service.call('compaction.dismiss', { session, instruction: marked, dismissed: true });
  expect(await lost()).toEqual(['Always use tabs']);
});

test('the command shows one loss in full, and refuses one that is not there', async () => {
  const { folders, session } = forgetful('D');
  expect((await folders.cli('compactions', session, '--show', '1')).stdout).toMatch(
    /lost +recorded +Always use tabs[\s\S]*Kept word for word/,
  );
  expect(await folders.cli('compactions', session, '--show', 'nine')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('names no loss'),
  });
});

test('a live command stops being a breach once it is refused', async () => {
  const folders = fixture();
  const asked = assistant('b', 'a', call('t', 'Bash', { command: 'git push' }));
  const file = writeTranscript(folders, jsonl(user('a', null, 'Never run git push.'), asked));
  const service = await folders.open();
  const breaches = async () =>
    (await service.call('compaction.ledger', { session: SESSION })).instructions.flatMap((rule) => rule.breaches);
  expect(await breaches()).toHaveLength(1);
  const refusal = {
    type: 'tool_result',
    tool_use_id: 't',
    is_error: true,
    content: 'Permission to use Bash was denied',
  };
  appendFileSync(file, jsonl(user('c', 'b', [refusal])));
  await service.context.sessions.refresh();
  expect(await breaches()).toEqual([]);
});
