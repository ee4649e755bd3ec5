/** Secrets that are given without an assignment: in arguments, calls, markup and sentences. */

import { type Secrecy, secrecyOf } from './names.ts';
import { captured, rule, type Scanner } from './span.ts';
import { isGenerated, isLiteral, isWordy } from './values.ts';

type Test = (value: string, secrecy: Secrecy) => boolean;

const unlessDoubtful: Test = (value, secrecy) => secrecy !== 'doubtful' || isGenerated(value);

const passwordOrGenerated: Test = (value, secrecy) => secrecy === 'password' || isGenerated(value);

const isNoWord = (value: string): boolean =>
  /[A-Za-z].*[\d!@#$%^&*]|\d.*[A-Za-z]|^\d{4}/.test(value) || !isWordy(value);

/** For patterns whose first group is a name, and whose next group that took part is its value. */
function named(source: string, accept: Test = unlessDoubtful): Scanner {
  const pattern = new RegExp(source, 'dgi');
  return (text) =>
    [...text.matchAll(pattern)].flatMap((match) => {
      const secrecy = secrecyOf(match[1] ?? '');
      return secrecy ? captured(match, 2).filter(({ value }) => isLiteral(value) && accept(value, secrecy)) : [];
    });
}

const NAME = String.raw`(?<![\w.-])([\w.-]{2,80})`;
const STRING = String.raw`(?:"([^"\n]{1,999})"|'([^'\n]{1,999})')`;
const ARGUMENT = String.raw`(?:${STRING}|([^\s"'\x60-][^\s"'\x60]{0,999}))`;

/** Printable ASCII without quotes, less the punctuation that ends its sentence. */
const IN_SENTENCE = String.raw`["'\x60]?([!#-&(-_a-~]{4,200}?)(?=[.,;)]?(?:[^!#-&(-_a-~]|$))`;

const PASSWORD_FLAGS = [
  String.raw`mysql\w*\b[^\n]{0,200}? -p`,
  String.raw`(?:sshpass|(?:docker login|mongo(?:sh|dump|restore)?)\b[^\n]{0,200}?) -p ?`,
  String.raw`redis-cli\b[^\n]{0,200}? -a `,
  String.raw`htpasswd -\w*b\w* \S+ \S+ `,
  String.raw`secret set \S+ (?:-b|--body) `,
  '(?:requirepass|masterauth|storepass|keypass|IDENTIFIED BY|identified by) (?=\\S*[^\\sa-z])',
].join('|');

export const PHRASE_RULES: Scanner[] = [
  named(
    String.raw`(?:(?<!\S)--|\b(?:ENV|setx|setenv|set -g?x|(?:config|configure) set) )([\w.-]{2,80}) (?!(?:to|for|is|and|or|flag|option)\s)(?=${ARGUMENT})`,
  ),
  named(
    String.raw`\b(?:name|key)["']?[:=] ?["']?([\w.-]{2,80})["']?,?\s{1,60}["']?value["']?[:=] ?(?![a-z]+,)${ARGUMENT}`,
  ),
  named(String.raw`<([\w.-]{2,80})>(?:<!\[CDATA\[(.{1,999}?)\]\]>|([^<\n]{1,999}))<\/`),
  named(String.raw`<key>([\w .-]{2,80})<\/key>\s{0,60}<string>([^<\n]{1,999})`),
  // A default for a variable, or a header that is set.
  named(String.raw`["']((?=\w{1,40}[_-])[\w-]{2,80})["'], ?["']([^\s"']{1,999})["']\)`),
  named(String.raw`\b(\w{2,80})(?::-|["']?\]? (?:\|\||\?\?) ["'])([^"'}\n]{1,999})`),
  // SQL, a macro, a setter or a comparison.
  named(String.raw`(?!pass )${NAME}(?: (?:is )?|\(| [=!]==? )(?=["']([^\s"']{1,999})["'])`, passwordOrGenerated),
  named(String.raw`\| ?\**([\w .-]{2,40}?)\** {0,40}\| (?=\x60?([^\s|\x60]{6,999})\x60? {0,80}\|)`, isNoWord),
  named(String.raw`${NAME}[ \t]{1,40}(?=[\w+/=-]{0,40}\d)(?=([\w+/=-]{10,999})(?![\w+/=(-]|\.\w))`, isGenerated),
  rule('secret', new RegExp(String.raw`\b(?:${PASSWORD_FLAGS})${ARGUMENT}`), isLiteral),
  rule(
    'secret',
    new RegExp(String.raw`\becho (?:-n )?${ARGUMENT} ?\| ?(?:sudo -S|[^\n|]{0,200}--password-stdin)`),
    isLiteral,
  ),
  rule('secret', /\bcurl\b[^\n]{0,300}? (?:-u|--user) ["']?[^\s:"']{0,99}:([^\s"']{1,999})/, isLiteral),
  rule('secret', new RegExp(`(?:密码|密钥|口令) ?[:：] ?${IN_SENTENCE}`), isLiteral),
  rule('secret', /\bmachine \S{1,200}\s+login \S{1,200}\s+password (\S{1,999})/),
  rule(
    'secret',
    new RegExp(
      String.raw`(?:\b(?:password|passphrase|secret|token|api key)(?:(?: (?:for|of|to|on)(?: [\w@.-]{1,40}){1,3}?)?(?: is:?|(?<= for \S+):)) |\b(?:with|and|my|the) password |(?:密码|密钥|口令) ?[是为] ?)${IN_SENTENCE}`,
      'i',
    ),
    (value) => isLiteral(value) && isNoWord(value),
  ),
];
