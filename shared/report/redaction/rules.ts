import { assignments } from './assignments.ts';
import { PHRASE_RULES } from './phrases.ts';
import { rule, type Scanner } from './span.ts';
import { hasBothCases, isLiteral, isWordy, looksRandom } from './values.ts';

/** The ids of Claude's API, and checksums as lock files and SSH write them. */
const PUBLIC_ID = /^(?:(?:srv)?toolu|msg|req|call)_|^(?:sha\d+-|h1:|SHA256:)/;

const isOpaque = (value: string): boolean =>
  !PUBLIC_ID.test(value) &&
  (value.match(/[A-Za-z0-9]{16,}/g) ?? []).some((run) => hasBothCases(run) && /\d/.test(run) && !isWordy(run));

const PEM_EDGE = '[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----';
const LINE_START = String.raw`\r?\n[ \t+-]{0,20}`;

/** Lenient about length, unlike a linter's rules: a key that was cut short before it reached us is still half a key. */
const KEY_RULES: Scanner[] = [
  rule('private-key', new RegExp(String.raw`-----BEGIN${PEM_EDGE}[\s\S]{0,16000}?-----END${PEM_EDGE}`)),
  rule('private-key', new RegExp(String.raw`-----BEGIN${PEM_EDGE}(?:\s{1,20}(?:[A-Za-z-]+: .*|[A-Za-z0-9+/=]{12,}))+`)),
  rule(
    'private-key',
    new RegExp(String.raw`^[ \t+-]{0,20}((?:[A-Za-z0-9+/=]{2,80}${LINE_START}){1,200})-----END${PEM_EDGE}`, 'm'),
  ),
  // The middle of a key file, as a partial read shows it.
  rule(
    'data',
    new RegExp(
      String.raw`^[ \t]{0,20}((?:[A-Za-z0-9+/]{64,76}(?:${LINE_START}|$)){2,}(?:[A-Za-z0-9+/]+={0,2}$)?)`,
      'm',
    ),
    hasBothCases,
  ),
  rule('data', /;base64,([A-Za-z0-9+/=]{16,})|(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{200,}={0,2}/, hasBothCases),
  rule('key', /sk-ant-[a-z]{3,5}\d\d-[\w-]+|(?<![A-Za-z0-9])sk-(?:ant|proj|svcacct|admin|or|live|test)-[\w-]{4,}/),
  rule(
    'key',
    /(?<![A-Za-z0-9])sk-[\w-]{4,}/,
    (key) => (looksRandom(key) && !/^sk-[a-z]+-?\d$/.test(key)) || /[A-Za-z]{16}|^.{24}/.test(key),
  ),
  rule(
    'key',
    /(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|AGE-SECRET-KEY-|xox[abeoprs]-|xapp-\d-|whsec_|dop_v1_|GOCSPX-|pypi-Ag|ya29\.)[\w-]{6,}(?:\.[\w-]{8,})*/,
  ),
  rule(
    'key',
    /(?<![A-Za-z0-9])(?:[sr]k_(?:live|test)_|npm_|hf_|gsk_|xai-|pplx-|sbp_|cr_)[A-Za-z0-9]{16,}/,
    looksRandom,
  ),
  rule('key', /(?<![A-Z0-9])(?:AKIA|ASIA(?=[A-Z]*\d|[A-Z]{16}))[A-Z0-9]{6,}|AIza[\w-]{10,}/),
  rule('key', /(?<![A-Za-z0-9])eyJ[\w-]{10,}(?:\.[\w-]{2,}){0,4}/),
  rule(
    'key',
    /(?:hooks\.slack\.com\/(?:services|workflows|triggers)|discord(?:app)?\.com\/api\/webhooks)\/([\w/-]{8,})/,
  ),
  // A key of a service that no rule knows. Slashes count only in what is too long and too random for a path.
  rule('key', /(?<![\w-])(?:(?:sha\d+-|h1:|SHA256:)[\w+/=-]+|[\w-]{28,}={0,2})/, isOpaque),
  rule('key', /(?<![\w+/:.-])[A-Za-z0-9+/]{40,}={0,2}(?![\w.-]\w)/, isOpaque),
  // A label that ends in the middle of what may be a key.
  rule('data', /(?<![\w+=-])[\w+=-]{12,}(?=…)/, looksRandom),
  // An AWS secret key has no prefix, but tends to stand next to its id.
  rule(
    'key',
    /(?:AKIA|ASIA)[A-Z0-9]{16}[\s\S]{1,120}?(?<![A-Za-z0-9+/])([A-Za-z0-9+/]{40})(?![A-Za-z0-9+/])/,
    hasBothCases,
  ),
  rule(
    'secret',
    /:\/\/[^\s:/"'`]{0,200}:(?!\d{1,5}[/?])([^\s"'`]{1,300}?)@(?=[\w[$][^\s@/"'`]{0,200}(?:[\s/"'`]|$))/,
    isLiteral,
  ),
  rule('secret', /\w:([^\s:"'`]{1,300})@(?:tcp|unix)\(|\bjdbc:oracle:\w+:\w+\/(\S{1,300})@/, isLiteral),
  rule('secret', /:\/\/([\w-]{20,200})@/, looksRandom),
  rule('secret', /[?&](?:key|sig|signature|code|X-Amz-Signature)=([\w%+/=.-]{16,})/i),
  rule(
    'secret',
    /\bauthorization["']?\]? ?[:=,] ?["'`]?(?:(?:bearer|basic|token|api-?key|key|bot) +([^\s"'`\\,;]{6,})|(?=[a-z]*[^\sa-z])([\w.~+/=-]{16,}))/i,
    isLiteral,
  ),
  rule('secret', /\bBearer +([\w.~+/=-]{12,})/, looksRandom),
  rule('secret', /\bcookie["']?: ?["']?([\w.-]{1,80}=[^\n"']{4,4000})/i),
];

const NAME = String.raw`[\p{L}\p{N}_][\p{L}\p{N}_.@-]{0,63}(?<![.-])`;
const isPersonal = (name: string): boolean =>
  !/^(?:Shared|Public|Default|linuxbrew|index|page|dashboard|settings|profile|feed)(?:\.\w+)?$/.test(name);

const IDENTITY_RULES: Scanner[] = [
  rule(
    'email',
    /(?<![\w.+\u00c0-\u024f-]|:\/\/[^\s/:]{0,200}:)[\w.+\u00c0-\u024f-]{1,64}@(?:[A-Za-z0-9\u00c0-\u024f-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![A-Za-z(])/,
    (address) => !/^git@|@\dx\.|\.(?:png|jpe?g|svg|[jt]sx?|json|patch|service)$/.test(address),
  ),
  rule(
    'user',
    new RegExp(
      String.raw`(?:(?<![\w.\])-])|(?<=/[a-z]|/var|/usr|/export|/[Dd]ata|/mnt|/host|//file|/\.|/Volumes/[^/\n]{1,40}|-[A-Z]))/(?:home|Users)/(${NAME}(?: \p{Lu}\p{L}+(?=/))*)`,
      'u',
    ),
    isPersonal,
  ),
  rule(
    'user',
    new RegExp(String.raw`\\(?:Users|home)\\{1,8}(${NAME}(?:(?: [\p{L}\p{N}]+){1,3}(?=\\))?)`, 'iu'),
    isPersonal,
  ),
  rule('user', new RegExp(String.raw`[\\/](${NAME})[\\/]\.claude[\\/](?:projects|plans|file-history)[\\/]`, 'u')),
  // The shell's short form of someone's home. A tilde also means “about”, as in `~daily/weekly`.
  rule('user', /(?<![^\s"'`=:(])~([a-z_][\w.-]{0,63})(?=\/[\w-]*[./])|\b(?:cd|ls) ~([a-z_][\w.-]{0,63})/),
  rule('home', /(?<![\w.~)\]}<-])\/root(?![\w.-])/),
  rule('email', /(?<![\w.+-])[\w.+-]{1,64}@[\w.-]{0,200}(?=…)/),
  // The folder names that Claude Code makes of a project's path.
  rule('user', /(?:(?<![\w-])(?:[A-Za-z]-|-mnt-[a-z])?)-(?:home|Users)-([A-Za-z0-9]{1,64})/, isPersonal),
  rule('user', /(?:^|\s)(?:USER|USERNAME|LOGNAME)=([\w.-]{1,64})|\buid=\d+\(([\w.-]{1,64})\)/),
  // A shell's prompt, a login, and folders that tools name after the user.
  rule('user', /(?<![\w.-])([\w.-]{1,64})@[\w.-]{1,64}(?::[~/]\S{0,200} ?[$#]| \S{1,80}(?: %|\][$#]))(?!\S)/),
  rule('user', /\bssh (?:-\S+ (?:\S+ )?){0,4}(?!git@)([\w.-]{1,64})@|\/(?:pytest-of-|run\/media\/)([\w.-]{1,64})/),
  rule('user', /^[-dl][-rwxsStT]{9}[@+.]? +\d+ +([A-Za-z_][\w.-]{0,63})/m),
  rule(
    'user',
    /\b(?:Author|Committer|Signed-off-by|Co-[Aa]uthored-[Bb]y): +(?!Claude|%)([^<\n]{2,64}?) <|^Git user: (.{2,64})$/m,
  ),
];

/** What `.env` files show of themselves in the output of grep and git. */
const ENV_NAME = String.raw`[\w./-]{0,200}\.env(?:rc|\.[\w.-]{1,40})?`;

export const ENV_RULES: Scanner[] = [
  rule('env', new RegExp(String.raw`^${ENV_NAME}(?:[:-]\d+[:-]|:)((?:export )?\w+=.*)`, 'm')),
  rule(
    'env',
    new RegExp(String.raw`^(?:\+\+\+ b/${ENV_NAME}|--- a/${ENV_NAME}\n\+\+\+ /dev/null)\n((?:[-+@ \\].*\n?)+)`, 'm'),
  ),
];

export const RULES: Scanner[] = [...KEY_RULES, assignments, ...PHRASE_RULES, ...IDENTITY_RULES];
