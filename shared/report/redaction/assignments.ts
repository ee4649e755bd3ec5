import { type Secrecy, secrecyOf, snakeCase } from './names.ts';
import { captured, type Scanner, type Span, spanAt } from './span.ts';
import { isGenerated, isLiteral, isWordy } from './values.ts';

/** It consumes only the name, since what follows may be another assignment: `new_string: password = …`. */
const ASSIGNMENT =
  /(?<![\w.-])(?<name>(?:(?:api|access|secret|private) (?=key))?[\w.-]{2,80})(?=(?<joint>(?:["'`]\]?|\*\*|\[\d*\])?(?:(?:\??: (?:&'static )?[\w&<>[\]]{2,20}(?: \| \w+)?| string)(?= = ))?[ \t]{0,40}(?<operator>:=|=>|(?:\?\??|\|\|)=|<-|=(?![=~])|:(?!:)|：)(?:\*\* )?[ \t]{0,40}))/gi;

interface Assignment {
  name: string;
  secrecy: Secrecy;
  operator: string;
  /** No space around `=`, as in a shell, a URL or a connection string. */
  isTight: boolean;
  /** What stands before the name on its line. */
  lead: string;
  /** From the value on. */
  rest: string;
}

const LONGEST_VALUE = 8000;

const opensLine = ({ lead }: Assignment): boolean => /^(?:content: |\w+_string: )?[\s+-]*(?:export )?$/.test(lead);

/** On the same line, or where a formatter puts a long one: alone on the next. */
const QUOTED =
  /^(?:\\?\r?\n[+-]?[ \t]*(?=["'][^\n"']*["'][,;]?\r?(?:\n|$)))?[bfru@$]?(?:"""([\s\S]*?)"""|'''([\s\S]*?)'''|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\n]|'\\?''?(?=\w))*)'|`([^`\n]*)`)/d;

const OPEN_QUOTE = /^"([^"]{1,400}\n[^"\n]*)"\r?(?:\n|$)/d;
const WORD = /^["']?((?:\\ |[^\s"'`])+)/d;
const WORD_IN_TEXT = /^["']?([^\s"'`]+?)(?=[,;.)}\]]*(?:[\s"'`，。]|\\+[nr"]|$)|;[A-Za-z ]+=)/d;
const QUERY_VALUE = /^([^\s"'`&]+)/d;
const REST_OF_LINE = /^([^\r\n]+?)(?=[ \t]{1,40}#|,?[ \t]{0,40}(?:[\r\n]|$))/d;

function bareValue(assignment: Assignment): Span[] {
  const { operator, lead, rest, isTight } = assignment;
  if (/[?&]$/.test(lead)) return captured(QUERY_VALUE.exec(rest));
  // The whole assignment is one quoted argument.
  if (isTight && / -\S+ ["']$/.test(lead)) return captured(new RegExp(`^([^\n${lead.at(-1)}]+)`, 'd').exec(rest));
  if (!opensLine(assignment)) return captured(WORD_IN_TEXT.exec(rest));
  return captured(OPEN_QUOTE.exec(rest) ?? (operator === ':' ? REST_OF_LINE : WORD).exec(rest));
}

const EXPRESSION =
  /^(?<sigil>[!&*]?)(?<path>[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*)(?:!|\?\.)?(?<after>.{0,200})/;

const RECEIVER = /^(?:self|this|config|settings|env|args|options|opts|params|req|request)\./;

/** Whether a value without quotes is an expression or a type. Where it could as well be a password, it is not. */
function isCode({ name, secrecy, operator, isTight, rest }: Assignment): boolean {
  if (!/[a-z]/.test(name) && isTight) return false;
  if (/^(?:new |await |Uint8Array|[[{(](?:\s|["'\]})]|\w+[\s,:)]))/.test(rest)) return true;
  const { sigil, path, after = '' } = EXPRESSION.exec(rest)?.groups ?? {};
  const members = path?.split(/\W+/) ?? [];
  if (!path || !members.every(isWordy)) return false;
  if (/^(?:\.?\(.*\)|<.*>|\[.*\]|\{.*\}|[(<[{](?:.*[({]$|[\w."' ]+,|\r?$))/.test(after)) return true;
  const last = members.at(-1) ?? '';
  if (/\d/.test(last) || !/^(?:$|\s|[,;)}]+(?:[\s:`]|$))/.test(after)) return false;
  if (/^(?:[,)}]| (?:[|?})]|or |if ))/.test(after) || (after.startsWith(';') && !isTight)) return true;
  const repeatsName = snakeCase(name).endsWith(snakeCase(last));
  const isStatement = operator !== ':' && !isTight;
  if (members.length > 1) return RECEIVER.test(path) || /.[A-Z_]/.test(last) || repeatsName || isStatement;
  if (secrecy === 'password') return isStatement && repeatsName;
  return repeatsName || (sigil !== '' && after === '') || (isStatement && (operator === ':=' || /.[A-Z_]/.test(last)));
}

/** A sentence, a test runner's verdict, the scope of a commit message, or a line number. */
function isProse(assignment: Assignment, value: string): boolean {
  const { name, secrecy, operator, lead } = assignment;
  if (/^pass$/i.test(name) && (/^\d{1,3}\W?$/.test(value) || (name === 'PASS' && operator === ':'))) return true;
  if (operator !== ':') return false;
  if (
    (name === 'pass' && /tests?\b[a-z ]*$/i.test(lead)) ||
    /^\d+:/.test(value) ||
    (name === 'pwd' && value.startsWith('/'))
  )
    return true;
  if (/^auth$/i.test(name)) return value.split(' ').every(isWordy) && !/^\S*\d\S*$/.test(value);
  const isInSentence = !opensLine(assignment) && /^[a-z]+$/i.test(name) && secrecy !== 'password';
  return isInSentence && /^[a-z]+$/i.test(value) && isWordy(value);
}

/** A form's text, such as "Enter your password". */
const isLabel = (value: string): boolean =>
  /^(?:[A-Z][a-z]+ (?:[a-z]+ )*(?:password|token|API key)\b[ a-z.?!]*|(?:Password|Token|API [Kk]ey)(?: [\w .]+)?)$/.test(
    value,
  );

/** What stands indented under a YAML key: a block scalar whole, or else each item that is no plain name. */
function nestedValues({ operator, lead, rest }: Assignment): Span[] | null {
  const indent = ` {${lead.length + 1},}`;
  const scalar = new RegExp(String.raw`^[|>][+-]?\r?\n((?:${indent}.*\r?\n)*${indent}.*)`, 'd').exec(rest);
  if (scalar) return captured(scalar);
  const [list] = /^(?:[[(]\s*(?:["'][^\n"']*["'],?\s*)+|(?:\r?\n *(?:- | )[^\s:→]+(?=\r?\n|$))+)/.exec(rest) ?? [];
  if (list === undefined || (operator !== ':' && /^\s/.test(list))) return null;
  return [...list.matchAll(/([^\s"'[(,-][^\s"',]*)/dg)]
    .flatMap((item) => captured(item))
    .filter(({ value }) => isLiteral(value) && (!isWordy(value) || /\d/.test(value)));
}

function valuesOf(assignment: Assignment): Span[] {
  const match = QUOTED.exec(assignment.rest);
  const isText = (value: string): boolean =>
    isLabel(value) || ((value.includes(' ') || assignment.rest.startsWith('`')) && isProse(assignment, value));
  if (match) return captured(match).filter(({ value }) => isLiteral(value) && !isText(value));
  const nested = nestedValues(assignment);
  if (nested) return nested;
  return isCode(assignment)
    ? []
    : bareValue(assignment).filter(({ value }) => isLiteral(value) && !isProse(assignment, value));
}

/** `NAME=value`, `"name": "value"`, `name: value` and their kin, where the name says that the value is secret. */
export const assignments: Scanner = (text) => {
  const spans: Span[] = [];
  for (const { index, groups: { name = '', joint = '', operator = '' } = {} } of text.matchAll(ASSIGNMENT)) {
    const secrecy = secrecyOf(name);
    const position = index + name.length + joint.length;
    if (!secrecy || position < (spans.at(-1)?.end ?? 0)) continue;
    const lead = /[^\n]*$/.exec(text.slice(Math.max(0, index - 60), index))?.[0] ?? '';
    const rest = text.slice(position, position + LONGEST_VALUE);
    for (const { start, value } of valuesOf({ name, secrecy, operator, isTight: joint === '=', lead, rest })) {
      if (secrecy !== 'doubtful' || isGenerated(value)) spans.push(spanAt('secret', position + start, value));
    }
  }
  return spans;
};
