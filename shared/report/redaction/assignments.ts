import { rule, type Scanner, type Span, spanAt } from './span.ts';

const KEY_QUALIFIERS =
  'api|access|secret|private|signing|encryption|master|license|auth|client|app|account|service|role|session|subscription|admin|deploy|ssh|hmac|jwt';

const SECRET_NAME = new RegExp(
  `(?:pass(?:word|wd|phrase|code)|secret|token|credential|(?:^|_)(?:pass|pwd|pw|pat|auth|dsn|salt)|(?:${KEY_QUALIFIERS})_?key)` +
    '(?:s|_?\\d+|_(?:base|value|hash|data|b64|base64|prod|production|live|dev|test|staging|old|new))?$',
);

const HARMLESS_NAME = /^(?:PWD|OLDPWD)$|[Tt]okens$|TOKENS$|^1Password$/;

const ABOUT_A_SECRET =
  /_(?:file|path|dir|store|url|uri|name|id|ref|type|length|limit|count|ttl|expir\w*|header|enabled|required|label|error|message|field|input|hint|placeholder|regex|pattern|[jt]sx?|go|py|rb|rs|md)$/;

function isSecretName(name: string): boolean {
  if (HARMLESS_NAME.test(name)) return false;
  const words = name.replace(/(?<=[a-z0-9])(?=[A-Z])|[-.]+/g, '_').toLowerCase();
  if (SECRET_NAME.test(words) || /^[A-Z0-9_]+_KEY$/.test(name)) return true;
  return (
    (/(?:^|_)(?:password|secret|api_?key)_/.test(words) || /(?:^|_)TOKEN_/.test(name)) && !ABOUT_A_SECRET.test(words)
  );
}

const NOT_A_VALUE =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|string|str|number|int|bool|boolean|any|unknown|required|optional|include|omit|same-origin|async|function|bearer|basic|(?:Uint8Array|Buffer|%\+?[a-z])[,;]?|\d{1,2}|[*x.…•]+|\W{0,3})$/i;

const REFERENCE = /^(?:\$(?:[A-Z_][A-Z0-9_]*|[a-z_]+|\d|env:\w+)$|\$[({]|\{\{|%\w+%$|<[^>]*>$|\[redacted)/i;

/** False for a type, a switch, a variable's name, or text that someone has masked already. */
export const isLiteral = (value: string): boolean =>
  !NOT_A_VALUE.test(value) && !(REFERENCE.test(value) && !/^\$\w*(?:[a-z]\w*\d|\d\w*[a-z])/.test(value));

const ASSIGNMENT =
  /(?<![\w.-])(?<name>[\w.-]{2,80})(?:["'`]\]?|\*\*)?(?:\??: [\w&<>[\]]{2,20}(?= = ))?[ \t]{0,40}(?<operator>:=|=>|\?=|=(?![=~])|:(?!:))(?:\*\* )?[ \t]{0,40}/g;

const QUOTED = /[bru]?(?:"""([\s\S]{0,4000}?)"""|"((?:[^"\\\n]|\\.){0,8000})"|'([^'\n]{0,8000})'|`([^`\n]{0,8000})`)/dy;

const CODE = new RegExp(
  [
    /(?:new|await) /,
    // A call, an index or a constructor.
    /[!&*]?[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[(<[{]/,
    // A name in a list of arguments or fields, or in an expression.
    /[A-Za-z_$]+(?:\??\.[A-Za-z_$]+)*!?(?:[,;)}]+(?:\s|$)| [|?})])/,
    // A member, where it could not as well be a password with a dot in it.
    /(?:(?:self|this|config|settings|env|args|options|opts|params|req)|[a-z_]+(?:\.\w+)*(?=\.[A-Za-z]*[A-Z_]))\.[A-Za-z_.]+!?(?:\s|$)/,
    /[[{(](?:\s|["'\]})]|\w+[\s,:)])/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'y',
);

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

const WORD = /["']?([^\s"'`]{1,8000})/dy;
const QUERY_VALUE = /([^\s"'`&]{1,8000})/dy;
const REST_OF_LINE = /([^\r\n]{1,8000}?)(?=[ \t]{1,40}#|[ \t]{0,40}$)/dmy;

/** The lines of a YAML block scalar: those indented further than its key. */
function blockScalar(text: string, position: number, keyColumn: number): Span[] {
  const block = matchAt(
    new RegExp(String.raw`[|>][+-]?\r?\n((?: {${keyColumn + 1},}.*\r?\n?)+)`, 'dy'),
    text,
    position,
  );
  const [start, end] = block?.indices?.[1] ?? [];
  return start === undefined ? [] : [spanAt('secret', start, text.slice(start, end).trimEnd())];
}

function assignedValue(text: string, assignment: RegExpExecArray): Span[] {
  const { name = '', operator } = assignment.groups ?? {};
  const position = assignment.index + assignment[0].length;
  const lead = /[^\n]*$/.exec(text.slice(Math.max(0, assignment.index - 60), assignment.index))?.[0] ?? '';
  const opensLine = /^[\s+-]*(?:export )?$/.test(lead);
  if (operator === ':' && /[|>]/.test(text.charAt(position))) return blockScalar(text, position, lead.length);

  const quoted = matchAt(QUOTED, text, position);
  const isShellStyle = assignment[0] === `${name}=` && !/[a-z]/.test(name);
  if (!quoted && !isShellStyle && (operator === ':=' || matchAt(CODE, text, position))) return [];
  const bare = /[?&]$/.test(lead) ? QUERY_VALUE : opensLine && operator === ':' ? REST_OF_LINE : WORD;
  const [start, end] = (quoted ?? matchAt(bare, text, position))?.indices?.slice(1).find(Boolean) ?? [];
  if (start === undefined) return [];
  const value = text.slice(start, end);
  const isProse = operator === ':' && !quoted && !opensLine && /^[a-z]+[.,]?$/i.test(value) && !/pass\w/i.test(name);
  // A test runner's verdict, or the scope of a commit message.
  const isHeading =
    operator === ':' && (name === 'PASS' || /tests? $/.test(lead) || (/^auth$/i.test(name) && !/\d/.test(value)));
  return isLiteral(value) && !isProse && !isHeading ? [spanAt('secret', start, value)] : [];
}

/** `NAME=value`, `"name": "value"`, `name: value` and their kin, where the name says that the value is secret. */
const assignments: Scanner = (text) =>
  [...text.matchAll(ASSIGNMENT)].flatMap((match) =>
    isSecretName(match.groups?.name ?? '') ? assignedValue(text, match) : [],
  );

/** For patterns whose first group is a name, and whose next group that took part is its value. */
function named(pattern: RegExp): Scanner {
  return (text) =>
    [...text.matchAll(pattern)].flatMap(({ indices, 1: name = '' }) => {
      const [start, end] = indices?.slice(2).find(Boolean) ?? [];
      const value = text.slice(start, end);
      return start !== undefined && isSecretName(name) && isLiteral(value) ? spanAt('secret', start, value) : [];
    });
}

const ARGUMENT = String.raw`(?:"([^"\n]{1,999})"|'([^'\n]{1,999})'|([^\s"'\x60-][^\s"'\x60]{0,999}))`;

export const ASSIGNMENT_RULES: Scanner[] = [
  assignments,
  named(
    new RegExp(
      String.raw`(?:\s--|\b(?:ENV|setx|setenv|set -g?x|(?:config|configure) set) )([\w.-]{2,80}) ${ARGUMENT}`,
      'dg',
    ),
  ),
  named(
    new RegExp(
      String.raw`\b(?:name|key)["']?[:=] ?["']?([\w.-]{2,80})["']?,?\s{1,60}["']?value["']?[:=] ?${ARGUMENT}`,
      'dgi',
    ),
  ),
  named(/<([\w.-]{2,80})>([^<\n]{1,999})<\//dg),
  named(/["']([A-Z0-9_]{2,80})["'], ?["']([^\s"']{1,999})["']\)/dg),
  named(/\b([A-Z0-9_]{2,80})(?::-|["']?\]? (?:\|\||\?\?) ["'])([^"'}\n]{1,999})/dg),
  rule(
    'secret',
    new RegExp(
      String.raw`\b(?:mysql\w*\b[^\n]{0,200}? -p|(?:sshpass|docker login\b[^\n]{0,200}?) -p ?|redis-cli\b[^\n]{0,200}? -a )${ARGUMENT}`,
    ),
    isLiteral,
  ),
  rule('secret', /\bcurl\b[^\n]{0,300}? (?:-u|--user) ["']?[^\s:"']{0,99}:([^\s"']{1,999})/, isLiteral),
  rule('secret', /\bmachine \S{1,200}\s+login \S{1,200}\s+password (\S{1,999})/),
  rule(
    'secret',
    /(?:\b(?:password|passphrase|secret|token|api key) is:? |(?:密码|密钥|口令) ?[是为:：] ?)["'`]?([!#-&(-_a-~]{4,200}?)(?=[.,;)]?(?:[^!#-&(-_a-~]|$))/i,
    (value) => isLiteral(value) && /[\d!@#$%^&*]/.test(value),
  ),
];
