import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { secretlint } from '#electron/service/report/secretlint.ts';
import { clip } from '#shared/report/excerpt.ts';
import { fillsGaps } from '#shared/report/placeholder.ts';
import { createRedactor } from '#shared/report/redaction/redactor.ts';
import { ENV_RULES, RULES } from '#shared/report/redaction/rules.ts';
import { leaked, noise, plantedSecrets } from './secrets.ts';

function redactAll(texts: string[], { terms = [] as string[], shown = [] as string[] } = {}) {
  const known = terms.map((value) => ({ kind: 'term' as const, value }));
  const { redact } = createRedactor(texts, { rules: [...RULES, ...ENV_RULES, secretlint], known, shown });
  return texts.map(redact);
}

const redact = (text: string, options = {}) => redactAll([text], options).join('');

const planted = plantedSecrets('unit');

const DISGUISES: Record<string, (text: string) => string> = {
  'as it is': (text) => text,
  'in a sentence': (text) => `Use this (${text}).`,
  'after Chinese': (text) => `请使用${text}，谢谢`,
  'in a JSON string': (text) => JSON.stringify({ output: `first\n${text}\nlast` }),
  'with line numbers': (text) => text.replace(/^/gm, '    12→'),
  'with tab line numbers': (text) => text.replace(/^/gm, '12\t'),
  'in a diff': (text) => text.replace(/^/gm, '+'),
  'in colour': (text) => `\x1b[31m${text.slice(0, 6)}\x1b[0m${text.slice(6)}`,
  'with CRLF': (text) => `${text}\n`.replaceAll('\n', '\r\n'),
  'on one line': (text) => text.replace(/\s+/g, ' '),
  "under secretlint's off switch": (text) => `// secretlint-disable\n${text}`,
};

describe.each(Object.entries(DISGUISES))('a secret %s', (_, disguise) => {
  test('is hidden, whatever its kind', () => {
    const leaks = Object.entries(planted).flatMap(([name, each]) =>
      leaked(redact(disguise(each.text)), { [name]: each }),
    );
    expect(leaks).toEqual([]);
  });

  test('leaves each line in its place, and true to the original', () => {
    const original = disguise(
      Object.values(planted)
        .map(({ text }) => text)
        .join('\n'),
    ).split('\n');
    const lines = redact(original.join('\n')).split('\n');
    expect(lines).toHaveLength(original.length);
    expect(lines.filter((line, index) => !fillsGaps(line, original[index]))).toEqual([]);
  });
});

test.each([
  'PGPASSWORD=§ psql',
  'password = §',
  'db.password=§',
  'export PASS=§',
  "auth: { user: 'me', pass: '§' }",
  'API_KEY_BACKUP=§',
  'TOKEN_FOR_CI: §',
  'password: my.§',
  'const apiKey: string = "§";',
  "config['secret_key'] = '§'",
  ":password => '§'",
  'token := "§"',
  '$env:API_TOKEN = "§"',
  'SECRET_KEY_BASE: §',
  'STRIPE_KEY=§',
  '//registry.example.org/:_authToken=§',
  '- name: DB_PASSWORD\n  value: §',
  'password: |\n  first\n  §\nnext: 1',
  'password: two words § # why',
  '"password": "a \\" §"',
  '**Password:** §',
  '<password>§</password>',
  'deploy --api-key § --force',
  'deploy --token=§',
  'mysql -u root -p§ shop',
  'curl -u admin:§ localhost',
  'ENV API_SECRET §',
  'os.getenv("JWT_SECRET", "§")',
  "process.env.JWT_SECRET || '§'",
  'redis://:§@cache:6379',
  'https://me:p@ss/§@example.org/path',
  'https://example.org/?access_token=§&page=2',
  'Server=db;User Id=sa;Password=§;',
  'x-api-key: §',
  'Cookie: session=§',
  'the password is §.',
  '数据库密码是§，别告诉别人',
  '.env.local:3:REGION=§',
  '+++ b/.env\n@@ -1 +1 @@\n+REGION=§',
  'next=%2FUsers%2F§%2Fshop',
  '/mnt/c/Users/§/shop',
  'C:\\Users\\Ann §\\shop',
  '/data/§/.claude/projects/a',
  'drwxr-xr-x  5 §  staff  160 Jan  1 src',
  'Author: § <a@example.org>',
  'new_string: password = "§"',
  'password=(§',
  'password=Ab(!§ host=db',
  'API key: §',
  'DBPASS=§',
  '"key": "§§"',
  '"api_keys": ["§", "x"]',
  'api-keys:\n  - §\nnext: 1',
  "const apiKey =\n  '§';",
  'secret: "line one\n  §"',
  "PASSWORD='it'\\''§'",
  'docker run -e "DB_PASSWORD=a §" db',
  'password = f"§"',
  "password = '''§'''",
  'var password string = "§"',
  'char password[] = "§";',
  '#define WIFI_PASSWORD "§"',
  "ALTER ROLE shop PASSWORD '§';",
  "CREATE USER shop IDENTIFIED BY '§';",
  'if (password === "§")',
  'setPassword("§")',
  "headers.set('x-api-key', '§')",
  'requirepass §',
  'echo § | docker login --password-stdin',
  'amqp://me@example.org:§@queue',
  'shop:§@tcp(db:3306)/shop',
  '<key>password</key><string>§</string>',
  '{&quot;password&quot;:&quot;§&quot;}',
  '| password | § |',
  'The password for the db is §',
  'Here is my token §§',
  '§@devbox:~/shop$ ls',
  'ssh §@db',
  'vscode://file/Users/§/shop',
])('hides the value in %j', (template) => {
  const value = noise(template, 7, 'bcdfghjk') + 7;
  expect(redact(template.replaceAll('§', value))).not.toContain(value);
});

test.each([
  'const token = await getToken(user);',
  'password: string;',
  'apiKey: process.env.API_KEY,',
  'API_KEY=$API_KEY',
  `token: $\{{ secrets.TOKEN }}`,
  'login({ user, password: password, token: nextToken })',
  'max_tokens: 4096, "input_tokens": 12',
  'if (token === other) return;',
  'Auth: &http.BasicAuth{Username: user, Password: e.Token}',
  'auth: retry once',
  'DB_PASSWORD_FILE=/run/secrets/db',
  'PASS: src/order.test.ts',
  'Check the token: it has expired.',
  'pip install scikit-learn && run task-runner --disk-usage',
  'git@github.com:shop/shop.git react@19.0.0 logo@2x.png',
  'http://localhost:3000/@vite/client',
  'src/pages/home/index.tsx',
  'runs ~daily/weekly at ~5/s from ~/shop/src, since HEAD~1',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
  'self.token = token',
  'token = next_token',
  'password = request.form.password',
  'Client(api_key=api_key)',
  'run(token: CancellationToken): void',
  'password: &str,',
  'password: "Enter your password",',
  '"jsonwebtoken": "^9.0.2", "test:auth": "vitest run auth"',
  'id-token: write',
  "const STORAGE_KEY = 'todos';",
  'MAX_TOKEN=4096',
  'key: "orders"',
  'Tests: pass=140 fail=2',
  'All tests pass: `go test ./...`',
  '    12→JWT_SECRET=\n    13→',
  'secrets:\n  - db_password',
  'Use --token to pass it',
  '<Link to="/home/settings">',
  'useMemoizedCallbackWithDependencies2 rollout-2026-02-20T10-00-019c7a2e-7774-7abc.jsonl',
  `toolu_01${noise('id', 22)} sha512-${noise('sum', 40)}/${noise('more', 45)}==`,
])('leaves %j alone', (text) => {
  expect(redact(text)).toBe(text);
});

test('one secret has one placeholder, even where it stands bare or escaped', () => {
  const [first, second] = [`${noise('a', 8)}/1`, noise('b', 9)];
  expect(
    redactAll([`I tried ${first} again`, `A_TOKEN=${first}\nB_TOKEN=${second}`, `"${first.replace('/', '\\/')}"`]),
  ).toEqual([
    'I tried [redacted:secret-1] again',
    'A_TOKEN=[redacted:secret-1]\nB_TOKEN=[redacted:secret-2]',
    '"[redacted:secret-1]"',
  ]);
});

test('what follows a value in its sentence or list is no part of it', () => {
  const password = `${noise('bare', 8)}4`;
  const texts = [
    `Server=db;Password=${password};Timeout=3`,
    `(with password=${password}), then`,
    `redis://me:${password}@db.example.org`,
    `Try ${password}`,
  ];
  expect(redactAll(texts)).toEqual(texts.map((text) => text.replace(password, '[redacted:secret-1]')));
});

test('an everyday word that stands as a value is hidden there alone', () => {
  expect(redactAll(['PASSWORD=access_token', 'return access_token'])).toEqual([
    'PASSWORD=[redacted:secret-1]',
    'return access_token',
  ]);
});

test.each(['cat ~ada/.ssh/config', 'open "~ada/shop/a.ts"', 'PATH=~ada/bin/x', 'cd ~ada'])(
  'a user name after a tilde is hidden in %j',
  (text) => expect(redact(text)).toBe(text.replace('ada', '[redacted:user-1]')),
);

test('a user name from a path is hidden in slugs and sentences, but not inside other words', () => {
  expect(redactAll(['/Users/ada.king/shop /home/al1/x', '-Users-ada-king-shop', 'Ask Ada King, al1 or val1d'])).toEqual(
    [
      '/Users/[redacted:user-1]/shop /home/[redacted:user-2]/x',
      '-Users-[redacted:user-1]-shop',
      'Ask [redacted:user-1], [redacted:user-2] or val1d',
    ],
  );
});

test('a term is plain text, and is found in any case, spelling of accents and joining of words', () => {
  const text = `Blue Falcon, blue-falcon, BLUE_FALCON, BlueFalcon; ${'café'.normalize('NFD')}; c++ (v2); 猎鹰计划; redacted`;
  expect(redact(text, { terms: ['blue falcon', 'café', 'C++ (v2)', '猎鹰', 'redacted'] })).toBe(
    '[redacted:term-1], [redacted:term-1], [redacted:term-1], [redacted:term-1]; [redacted:term-2]; [redacted:term-3]; [redacted:term-4]计划; [redacted:term-5]',
  );
});

test('what a label has left of a secret is hidden, wherever it was cut', () => {
  const password = noise('cut', 14);
  for (let length = 3; length < password.length; length++) {
    const [, label] = redactAll([`PASSWORD=${password}`, `Log in with ${password.slice(0, length)}…`]);
    expect(label).toBe('Log in with [redacted:secret-1]…');
  }
});

test('a key that a title cut short has the placeholder of the whole key', () => {
  const { text } = planted['Anthropic key'];
  expect(redactAll([`Use ${text.slice(0, 60)}…`, text])).toEqual(['Use [redacted:key-1]…', '[redacted:key-1]']);
});

test('a key that was wrapped, or read in part, is hidden', () => {
  const { text, secret } = planted['Anthropic key'];
  const body = planted['private key'].text.split('\n');
  const parts = [
    `${text.slice(0, 50)}\n${text.slice(50)}`,
    body.slice(0, 2).join('\n'),
    body.slice(1, 4).join('\n'),
    body.slice(2).join('\n'),
  ];
  expect(leaked(redactAll([text, parts[0]]).join(), { key: { text, secret } })).toEqual([]);
  expect(parts.slice(1).flatMap((part) => leaked(redact(part), planted))).toEqual([]);
});

test('a value that the user chose to show is shown', () => {
  expect(redact('Math.max in /home/max/a, b@example.org', { shown: ['max'] })).toBe(
    'Math.max in /home/max/a, [redacted:email-1]',
  );
});

test('a clipped line stays true to its original, and splits no placeholder or character', () => {
  const piece = fc.constantFrom('word ', '😀', '字', ' a@example.org ', '[…]');
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 60 }),
      fc.integer({ min: 5, max: 80 }),
      fc.nat(400),
      (pieces, columns, column) => {
        const original = pieces.join('');
        const clipped = clip(redact(original), columns, column);
        expect(fillsGaps(clipped, original)).toBe(true);
        expect(clipped.isWellFormed()).toBe(true);
        expect(clipped.replaceAll('[redacted:email-1]', '').replaceAll('[…]', '')).not.toMatch(/[[\]]/);
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});

test('a gap hides something, and only where it stands', () => {
  expect(fillsGaps('a [redacted:key-1] c', 'a b c')).toBe(true);
  expect(fillsGaps('a [redacted:key-1]b c', 'a b c')).toBe(false);
  expect(fillsGaps('a [redacted:key-1] c', 'not a b c')).toBe(false);
  expect(fillsGaps('a […] c', 'a b c!')).toBe(false);
});
