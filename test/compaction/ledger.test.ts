import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { analyseCompaction } from '#shared/compaction/analysis.ts';
import { lostAtLatestCompaction } from '#shared/compaction/ledger.ts';
import { rescueOf } from '#shared/compaction/rescue.ts';
import { fixture } from '#test/support/fixture.ts';
import { instructionsOf, nothingSaved, opened } from './sessions.ts';

const RULES = 'Always use tabs. Never mock the database.';

const started = (files = {}, options = {}) =>
  fixture(files).session(options).prompt(RULES).reply('Noted').prompt('Go on').reply('Done');

const grid = (transcript: { file: string }) =>
  Object.fromEntries(
    instructionsOf(transcript).map(({ quote, rulings }) => [quote, rulings.map(({ verdict }) => verdict)]),
  );

const findingsOf = (transcript: { file: string }) => analyseCompaction(opened(transcript), nothingSaved).findings;

test.each(['A', 'B', 'C', 'D'])('rules carry across compactions in generation %s', (generation) => {
  const transcript = started({}, { generation })
    .compact('Rules: always use tabs; never mock the database.')
    .prompt('Next')
    .reply('Done')
    .compact('The user has style preferences.');
  expect(grid(transcript)).toEqual({
    'Always use tabs': ['kept', 'weakened'],
    'Never mock the database': ['kept', 'lost'],
  });
});

test('vague words in a later summary do not bring a lost rule back', () => {
  const transcript = started()
    .compact('Never mock the database.')
    .prompt('Next')
    .reply('Done')
    .compact('The user has style preferences.');
  expect(grid(transcript)['Always use tabs']).toEqual(['lost', 'lost']);
});

test('a rule is reported when it goes missing, and again only after it was given again', () => {
  const transcript = started()
    .compact('Never mock the database.')
    .prompt('Next')
    .reply('Done')
    .compact('Never mock the database.');
  expect(findingsOf(transcript)).toMatchObject([
    { kind: 'lost-instruction', severity: 'warning', quote: 'Always use tabs' },
  ]);
  transcript.prompt('Always use tabs!').reply('Yes').prompt('Next').reply('Done').compact('Never mock the database.');
  expect(findingsOf(transcript)).toHaveLength(2);
});

test('a rule that is only likely to be one gives a note', () => {
  const transcript = fixture()
    .session()
    .prompt('Start')
    .reply('Ready')
    .prompt('we target node 18')
    .reply('Noted')
    .prompt('Go on')
    .reply('Done');
  expect(findingsOf(transcript.compact('The cart was restyled.'))).toMatchObject([{ severity: 'note' }]);
});

test('a rule in CLAUDE.md is not lost, even before the file is attached again', () => {
  const transcript = started({ 'CLAUDE.md': '# Style\n\n- Indent with tabs.\n' }).compact('Never mock the database.');
  const ruling = () => instructionsOf(transcript)[0]?.rulings[0];
  const log = readFileSync(transcript.file, 'utf8');
  const file = `${transcript.file}.early`;
  writeFileSync(file, log.slice(0, log.indexOf('\n', log.indexOf('isCompactSummary')) + 1));
  expect(instructionsOf({ file })[0]?.rulings).toMatchObject([{ verdict: 'kept', evidence: 'inferred' }]);
  transcript.prompt('Next').reply('Done');
  expect(ruling()).toMatchObject({ verdict: 'kept', evidence: 'recorded', survivor: { text: 'Indent with tabs.' } });
  expect(findingsOf(transcript)).toEqual([]);
});

test('a rule in a message that was kept is not lost', () => {
  const transcript = fixture()
    .session()
    .prompt('Start')
    .reply('Ready')
    .prompt('Always use tabs')
    .compact('Work began.')
    .reply('Noted');
  expect(instructionsOf(transcript)[0]?.rulings).toMatchObject([{ verdict: 'kept', survivor: { holder: 'message' } }]);
});

test('rules do not come out of an abandoned branch, and a revocation there does not count', () => {
  const transcript = started()
    .prompt('Never use classes. Forget the tabs rule.')
    .reply('Noted')
    .rewind()
    .prompt('Next')
    .reply('Done');
  expect(grid(transcript.compact('Work began.'))).toEqual({
    'Always use tabs': ['lost'],
    'Never mock the database': ['lost'],
  });
});

test('a revoked rule is not followed further and raises nothing', () => {
  const transcript = started()
    .compact('Never mock the database.')
    .prompt('Forget the tabs rule')
    .reply('Done')
    .compact('Never mock the database.');
  expect(grid(transcript)['Always use tabs']).toEqual(['lost']);
  expect(findingsOf(transcript)).toEqual([]);
});

test('says whether a memory came from the original words or from the summary', () => {
  const transcript = started();
  transcript.write(transcript.memoryPath('early.md'), 'Always use tabs.').reply('Saved').prompt('Next').reply('Done');
  transcript
    .compact('Always use tabs.')
    .prompt('Save it')
    .write(transcript.memoryPath('late.md'), 'Use tabs.')
    .reply('Saved');
  expect(instructionsOf(transcript).map(({ memories }) => memories.map(({ label, from }) => [label, from]))).toEqual([
    [
      ['early.md', 'original'],
      ['late.md', 'summary'],
    ],
    [],
  ]);
});

test('the hook is given only what is surely lost and not on disk', () => {
  const session = opened(started().prompt('we target node 18').reply('Noted').compact('Work began.'));
  const quotes = (text: string) =>
    lostAtLatestCompaction(session, nothingSaved, [{ path: 'CLAUDE.md', text }]).map(({ quote }) => quote);
  expect(quotes('')).toEqual(['Always use tabs', 'Never mock the database']);
  expect(quotes('Always use tabs.')).toEqual(['Never mock the database']);
});

test.each(['never: use "var" # at all', '不要用 any', '---\n../../x'])(
  'the memory file for %j is well formed',
  (quote) => {
    const { fileName, content, indexLine } = rescueOf(quote).memory;
    expect(fileName).toMatch(/^[\p{L}\d-]+\.md$/u);
    expect(parse(content.split(/^---$/m)[1] ?? '')).toMatchObject({
      type: 'feedback',
      description: quote.replace('\n', ' '),
    });
    expect(indexLine).toContain(`(${fileName})`);
  },
);
