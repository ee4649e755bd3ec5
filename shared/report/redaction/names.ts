/**
 * What a name says of its value. A person chooses a `password`, so it can be any word. A `doubtful` name, such as
 * `key`, mostly has a harmless value.
 */
export type Secrecy = 'password' | 'secret' | 'doubtful';

const KEY_QUALIFIERS =
  'api|access|secret|private|signing|encryption|master|license|auth|client|app|account|service|role|session|subscription|admin|deploy|ssh|hmac|jwt';

const ENDING = String.raw`(?:s|_?\d+|_(?:base|value|hash|data|b64|base64|prod|production|live|dev|test|staging|old|new))?$`;

const PASSWORD = new RegExp(
  `(?:pass(?:word|wd|phrase|code)|(?:^|_|db|pg|key|store|require)pass|(?:^|_)(?:pwd|pw|psk)|mnemonic|seed_phrase)${ENDING}`,
);

const SECRET = new RegExp(
  `(?:secret|token|credential|(?:^|_)(?:pat|auth|masterauth|dsn|salt)|(?:${KEY_QUALIFIERS})_?key)${ENDING}`,
);

const DOUBTFUL = new RegExp(`(?:(?:^|_)key|cookie|tokens|private_key_id)${ENDING}`);

/** A name that begins as a secret's does, such as `API_KEY_BACKUP`, unless it ends as a fact about one. */
const VARIANT = /(?:^|_)(?:password|secret|api_?key)_/;

const ABOUT_A_SECRET =
  /_(?:file|path|dir|store|url|uri|name|id|ref|type|length|len|min|max|size|limit|budget|count|cost|usage|ttl|timeout|expir\w*|header|prefix|enabled|required|label|error|message|field|input|hint|placeholder|regex|pattern|[jt]sx?|go|py|rb|rs|md)$/;

/** Keys of caches and tables, a language model's tokens, and a compiler's passes. */
const OTHER_SENSE =
  /(?:^|_)(?:storage|cache|query|primary|foreign|sort|partition|meta|ctrl|shift)_key$|(?:^|_)(?:max|min|per|eos|bos|pad|unk)_token$|tokens$|^(?:first|second|render)_pass$/;

const HARMLESS = /^(?:PWD|OLDPWD|1Password)$/;

/** As in `db_password`, however the name is written. */
export const snakeCase = (name: string): string => name.replace(/(?<=[a-z0-9])(?=[A-Z])|[-. ]+/g, '_').toLowerCase();

export function secrecyOf(name: string): Secrecy | null {
  if (HARMLESS.test(name)) return null;
  const words = snakeCase(name);
  if (OTHER_SENSE.test(words)) return 'doubtful';
  if (PASSWORD.test(words) || name === 'PIN') return 'password';
  if (SECRET.test(words) || /^[A-Z0-9_]+_KEY$/.test(name)) return 'secret';
  if ((VARIANT.test(words) || /(?:^|_)TOKEN_/.test(name)) && !ABOUT_A_SECRET.test(words)) return 'secret';
  return DOUBTFUL.test(words) ? 'doubtful' : null;
}
