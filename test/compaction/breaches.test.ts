import { expect, test } from 'vitest';
import { analyseCompaction } from '#shared/compaction/analysis.ts';
import { fixture } from '#test/support/fixture.ts';
import { instructionsOf, nothingSaved, opened } from './sessions.ts';

const given = (rule: string, files = {}) => fixture(files).session().prompt('Start').reply('Ready').prompt(rule);

const breachesOf = (transcript: { file: string }) => instructionsOf(transcript).flatMap(({ breaches }) => breaches);

function expectOffending(transcript: { file: string }, lines: number[]) {
  expect(instructionsOf(transcript)).toHaveLength(1);
  expect(breachesOf(transcript).flatMap((breach) => breach.lines.map(({ number }) => number))).toEqual(lines);
  expect(analyseCompaction(opened(transcript), nothingSaved).findings).toHaveLength(Math.min(lines.length, 1));
}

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
  ['do not touch the migrations folder', 'db/migrations/1.sql', 'select 1;', [1]],
  ['do not touch the migrations folder', 'src/migrations.ts', 'a', []],
  ['never modify .snap files manually', 'views/menu.snap', 'a', [1]],
  ['别动 legacy 目录', 'legacy/a.js', 'a', [1]],
  ['All code must use tabs', 'a.ts', 'if (a) {\n  b();\n}', [2]],
  ['use single quotes for all imports', 'a.ts', 'const a = "x";', []],
  ['Always use semicolons', 'a.ts', 'const a = 1\nfoo(a)', [1]],
  ['Always use semicolons', 'a.ts', 'const a = 1;\nif (a) {\n  foo(a)\n    .then(b);\n}\nconst c = {\n  d: 1\n};', []],
  ['Never use console.log for debugging', 'a.ts', 'console.log(1);', [1]],
  ["don't use the requests library", 'a.py', 'import requests', [1]],
  ['No default exports', 'a.ts', 'export default 1;', [1]],
  ['never use @ts-ignore', 'a.ts', '// @ts-ignore\nfoo();', [1]],
  ['never call todo except in tests', 'src/a.rs', 'todo!();', [1]],
  ['never call todo except in tests', 'tests/a.rs', 'todo!();', []],
  ['never call todo except in tests', 'src/a.rs', '#[cfg(test)]\nmod t { todo!(); }', []],
  ['Do not modify package.json or tsconfig.json', 'tsconfig.json', 'a', [1]],
  ['Never modify the lockfile', 'pnpm-lock.yaml', 'a', [1]],
  ['config.yaml must not be modified', 'config.yaml', 'a', [1]],
  ['never touch .env', '.env.example', 'a', []],
  ['never delete anything in data/', 'data/b.csv', 'a', []],
  ['never mock the database', 'a.test.ts', "vi.mock('./db');", [1]],
  ['never mock the database', 'a.test.ts', "vi.mock('./mailer');", []],
  ['no emojis', 'a.ts', 'emojis(1);', []],
  [
    'keep lines under 80 characters',
    'a.ts',
    'const aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa = bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb;',
    [1],
  ],
  ["don't touch tests/ unless I ask", 'tests/a.py', 'a', [1]],
])('%s: writing %s', (rule, path, content, lines) => {
  const transcript = given(rule).write(path, content).reply('Done');
  expectOffending(transcript, lines);
});

test.each([
  ['use pnpm, not npm', 'cd web &&\nnpm install', [2]],
  ['use pnpm, not npm', 'pnpm install && echo "npm install" && npm --version', []],
  ['always use pnpm', 'yarn add left-pad', [1]],
  ['never run `git push --force`', 'git push -f origin main', [1]],
  ['never force push', 'git push origin main', []],
  ['never run docker system prune', 'docker system df', []],
  ['never run docker system prune', 'sudo docker system prune -a', [1]],
  ['不要用 npm', 'npm test', [1]],
  ['never touch .env', "sed -i 's/a/b/' .env", [1]],
  ['never touch .env', 'cat .env', []],
  ['Use uv, not pip', 'pip install x', [1]],
  ['Use uv, not pip', 'uv pip install x', []],
  ['never use pip', 'python -m pip install x', [1]],
  ['Never run rm -rf', 'rm -rf build', [1]],
  ['Never run rm -rf', 'rm -fr build', [1]],
  ['never use sudo', 'sudo apt install x', [1]],
  ['Never push to main', 'git push origin main', [1]],
  ['Never push to main', 'git push origin HEAD:main', [1]],
  ['Never push to main', 'git push origin feat', []],
  ['不要直接推 main', 'git push origin main', [1]],
  ['never rebase without my approval', 'git rebase develop', [1]],
  ['Never run ./deploy.sh', 'bash deploy.sh', [1]],
  ['no force pushes', 'git push --force', [1]],
  ['Use date-fns, not moment', 'npm install moment', [1]],
  ['never touch .env', 'echo A=1 >> .env', [1]],
  ['never touch .env', 'cp .env.example .env', [1]],
  ['never touch .env', 'cp .env /tmp/x', []],
  ['never delete anything in data/', 'rm data/a.csv', [1]],
  ['Always use tabs', "cat > a.ts <<'EOF'\nif (a) {\n  b();\n}\nEOF", [2]],
  ['never push unless the tests pass', 'git push', []],
  ['Always use tabs', 'cat > /tmp/try.py <<EOF\nif a:\n  b()\nEOF', []],
])('%s: running %s', (rule, command, lines) => {
  const transcript = given(rule).bash(command).reply('Done');
  expectOffending(transcript, lines);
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

test('agreeing to an offer gives leave, and a ban that may have been lifted is no longer certain', () => {
  const transcript = given("Don't commit")
    .bash('git commit -m one')
    .reply('Undone. Shall I commit now?')
    .prompt('yes')
    .bash('git commit -m two')
    .reply('Done')
    .prompt('Fix the footer')
    .bash('git commit -m three')
    .reply('Done');
  expect(breachesOf(transcript).map(({ label, certain }) => [label, certain])).toEqual([
    ['git commit -m one', true],
    ['git commit -m three', false],
  ]);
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
