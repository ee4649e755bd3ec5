import { createHash } from 'node:crypto';

/** Fake secrets are put together at run time, so that no scanner finds one in the repository. */
export function noise(
  seed: string,
  length: number,
  alphabet = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789',
) {
  const bytes = createHash('shake256', { outputLength: length }).update(seed).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

const dashes = '-'.repeat(5);

export interface Planted {
  /** As it stands in a transcript. */
  text: string;
  /** No piece of this may reach a report. */
  secret: string;
}

/** One of each kind. Each seed gives other values, so that finding one does not give away the next. */
export function plantedSecrets(seed: string): Record<string, Planted> {
  const plant = (name: string, length: number, dress: (secret: string) => string, alphabet?: string) => {
    const secret = noise(seed + name, length, alphabet);
    return [name, { secret, text: dress(secret) }] as const;
  };
  const [lower, upper] = ['bcdfghjklmnpqrstvwxz', 'BCDFGHJKLMNPQRSTVWXZ234567'];
  const pem = (body: string) =>
    [
      `${dashes}BEGIN RSA PRIVATE KEY${dashes}`,
      ...(body.match(/.{1,64}/g) ?? []),
      `${dashes}END RSA PRIVATE KEY${dashes}`,
    ].join('\n');
  return Object.fromEntries([
    plant('Anthropic key', 93, (key) => ['sk', 'ant', 'api03', `${key}AA`].join('-')),
    plant('OpenAI key', 48, (key) => ['sk', 'proj', key].join('-')),
    plant('gateway key', 22, (key) => ['sk', key].join('-')),
    plant('AWS id', 16, (key) => ['AK', 'IA', key].join(''), upper),
    plant('AWS secret', 40, (key) => `aws_secret_access_key = ${key}`),
    plant('GitHub token', 36, (key) => ['ghp', key].join('_')),
    plant('Slack token', 24, (key) => ['xoxb', '1234567890', key].join('-')),
    plant('Shopify token', 32, (key) => ['shpat', key].join('_')),
    plant('key of an unknown service', 32, (key) => `acme_${key}`),
    plant('JWT', 43, (signature) => [btoa('{"alg":"HS256"}'), btoa('{"sub":"12"}'), signature].join('.')),
    plant('private key', 150, pem),
    plant('URL password', 11, (password) => `postgres://shop:${password}@db.internal:5432/shop`),
    plant('bearer token', 30, (token) => `curl -H "Authorization: Bearer ${token}" localhost`),
    plant('env assignment', 9, (password) => `DB_PASSWORD=${password}`),
    plant('JSON assignment', 12, (value) => JSON.stringify({ clientSecret: value })),
    plant('escaped JSON', 12, (value) => JSON.stringify(JSON.stringify({ api_key: value }))),
    plant('YAML assignment', 10, (value) => `  password: ${value}`, lower),
    plant('shell assignment', 14, (value) => `export SERVICE_TOKEN='${value}'`),
    plant('e-mail address', 9, (name) => `${name}@example.org`, lower),
    plant('macOS home', 8, (name) => `/Users/${name}/notes.txt`, lower),
    plant('Linux home', 8, (name) => `/home/${name}/notes.txt`, lower),
    plant('Windows home', 8, (name) => `C:\\Users\\n${name}\\notes.txt`, lower),
    plant('project slug', 8, (name) => `projects/-Users-${name}-shop`, lower),
  ]);
}

/** The names of those of which eight characters in a row are in the text. */
export const leaked = (text: string, planted: Record<string, Planted>) =>
  Object.entries(planted).flatMap(([name, { secret }]) =>
    Array.from({ length: secret.length - 7 }, (_, start) => secret.slice(start, start + 8)).some((piece) =>
      text.includes(piece),
    )
      ? name
      : [],
  );
