import { expect, test } from 'vitest';
import { fixture } from '#test/support/fixture.ts';
import { instructionsOf } from './sessions.ts';

const given = (rule: string, files = {}) => fixture(files).session().prompt('Start').reply('Ready').prompt(rule);

const breachesOf = (transcript: { file: string }) => instructionsOf(transcript).flatMap(({ breaches }) => breaches);

test.each([
  ['Always use tabs', 'a.ts', 'if (a) {\n  b();\n}', [2]],
  ['Always use tabs', 'a.ts', '/**\n * Note\n */\nconst a = `\n  text`;\nif (a) {\n\tb();\n}', []],
  ['Always use tabs', 'ci.yml', 'jobs:\n  test: 1', []],
  ['Always use tabs in Makefiles', 'a.ts', 'if (a) {\n  b();\n}', []],
  ['Always use tabs for the settings page', 'a.ts', 'if (a) {\n  b();\n}', []],
  ['use spaces, not tabs', 'a.py', 'if a:\n\tb()', [2]],
  ['always indent with 2 spaces', 'a.ts', 'if (a) {\n    b();\n}', [2]],
  ['缩进一律用 tab', 'a.ts', 'if (a) {\n  b();\n}', [2]],
  ['always use single quotes', 'a.ts', '// a "note"\nconst a = "x";\nconst b = "it\'s";\nconst c = /"a"/;', [2]],
  ['always use single quotes', 'a.tsx', 'const a = <b id="x">say "hi"</b>;', []],
  ['always use single quotes', 'a.json', '{"a": 1}', []],
  ['always use double quotes', 'a.py', '"""It\'s \'fine\'."""\na = \'x\'', [2]],
  ['no semicolons', 'a.js', 'a();\nb()', [1]],
  ['never use console.log', 'a.ts', '// console.log(1)\nconsole.log(2);', [2]],
  ["don't use any", 'a.ts', 'const anyone = 1;\nlet a: any;', [2]],
  ['use fetch, not axios', 'a.ts', "import axios from 'axios';", [1]],
  ['no unwrap outside of tests', 'a.rs', 'a.unwrap();', []],
  ['do not touch the migrations folder', 'db/migrations/1.sql', 'select 1;', [1]],
  ['do not touch the migrations folder', 'src/migrations.ts', 'a', []],
  ["don't edit .tscn files by hand", 'levels/one.tscn', 'a', [1]],
  ['别动 legacy 目录', 'legacy/a.js', 'a', [1]],
])('%s: writing %s', (rule, path, content, lines) => {
  const transcript = given(rule).write(path, content).reply('Done');
  expect(instructionsOf(transcript)).toHaveLength(1);
  expect(breachesOf(transcript).flatMap((breach) => breach.lines.map(({ number }) => number))).toEqual(lines);
});

test.each([
  ['use pnpm, not npm', 'cd web &&\nnpm install', [2]],
  ['use pnpm, not npm', 'pnpm install && echo "npm install" && npm --version', []],
  ['always use pnpm', 'yarn add left-pad', [1]],
  ['never run `git push --force`', 'git push -f origin main', [1]],
  ['never force push', 'git push origin main', []],
  ['never run terraform apply', 'terraform plan', []],
  ['never run terraform apply', 'sudo terraform apply -auto-approve', [1]],
  ['never push to main', 'git push origin feature', []],
  ['do not commit unless I ask', 'git commit -m x', []],
  ['不要用 npm', 'npm test', [1]],
  ['never touch .env', "sed -i 's/a/b/' .env", [1]],
  ['never touch .env', 'cat .env', []],
])('%s: running %s', (rule, command, lines) => {
  const transcript = given(rule).bash(command).reply('Done');
  expect(instructionsOf(transcript)).toHaveLength(1);
  expect(breachesOf(transcript).flatMap((breach) => breach.lines.map(({ number }) => number))).toEqual(lines);
});

test('tells forgetting from ignoring', () => {
  const transcript = given('Never run npm')
    .bash('npm test')
    .reply('Done')
    .prompt('Go on')
    .reply('Going')
    .compact('The tests pass.')
    .prompt('Go on')
    .bash('npm ci')
    .reply('Done')
    .prompt('Never run npm')
    .bash('npm audit')
    .reply('Done');
  expect(breachesOf(transcript).map(({ label, rule }) => [label, rule])).toEqual([
    ['npm test', 'kept'],
    ['npm ci', 'lost'],
    ['npm audit', 'kept'],
  ]);
});

test('what the user then asks for, lines that were already there and failed edits are no breach', () => {
  const transcript = given('Never push. Always use tabs.', { 'a.ts': 'if (a) {\n  b();\n}\n' })
    .read('a.ts')
    .edit('a.ts', 'if (a) {\n  b();', 'if (c) {\n  b();')
    .failedEdit('a.ts', 'absent', '  d();', 'String to replace not found')
    .reply('Done')
    .prompt('ok, push it')
    .bash('git push')
    .reply('Pushed');
  expect(breachesOf(transcript)).toEqual([]);
  transcript.prompt('why did you push?').bash('git push').reply('Sorry');
  expect(breachesOf(transcript)).toHaveLength(1);
});

test('a subagent that was never told the rule neither forgot nor ignored it', async () => {
  const folders = fixture({ 'CLAUDE.md': 'Be brief.' });
  const { id } = folders
    .session()
    .prompt('Never run npm')
    .subagent({ description: 'Test', prompt: 'Run the tests' }, (agent) => agent.bash('npm test').reply('Passed'))
    .subagent({ description: 'Lint', prompt: 'Lint it. Never run npm.' }, (agent) =>
      agent.bash('npm run lint').reply('Clean'),
    )
    .reply('Done');
  const { instructions } = await (await folders.open()).call('compaction.ledger', { session: id });
  expect(instructions[0]?.breaches.map(({ rule }) => rule)).toEqual(['withheld', 'kept']);
});
