import { termsOf } from '#shared/compaction/language/terms.ts';
import { bareCode, type Check, CODE_FILE, newLines, offending, SCRIPT_FILE } from './check.ts';

const LANGUAGES: [RegExp, RegExp][] = [
  [/\bpython\b|\.py\b/i, /\.py$/],
  [/\b(?:typescript|javascript|[jt]sx?)\b/i, SCRIPT_FILE],
  [/\bgo(?:lang)? (?:code|files)\b/i, /\.go$/],
  [/\bmakefiles?\b/i, /(?:Makefile|\.mk)$/],
  [/\bya?ml\b/i, /\.ya?ml$/],
  [/\bs?css\b/i, /\.s?css$/],
  [/\b(?:shell|bash)\b/i, /\.(?:ba)?sh$/],
  [/\bruby\b/i, /\.rb$/],
  [/\bphp\b/i, /\.php$/],
];

/** Limits a rule to somewhere that we cannot work out. */
const OTHER_SCOPE =
  /\b(?:except|unless|when|if|(?:in|for|inside|within|between) (?!indent|this|the (?:whole|entire|repo|project|code)|(?:all|every|new|any) (?:new )?(?:files?|code|strings?|source)|everything|code|strings|my|our))\w*|除了|除非/i;

/** The files that a style rule is about; null where that cannot be told. */
function scopeOf(quote: string, fallback: RegExp): RegExp | null {
  const named = LANGUAGES.filter(([name]) => name.test(quote));
  if (named.length > 1 || /except|unless|除/.test(quote)) return null;
  return named[0]?.[1] ?? (OTHER_SCOPE.test(quote) ? null : fallback);
}

/** Which of two rival choices a rule asks for; null if it names neither, or both alike. */
function preferred(quote: string, first: RegExp, second: RegExp): 0 | 1 | null {
  const votes = new Set(
    termsOf(quote.replace(/\bover\b/, 'not')).flatMap(({ text, negated }) => {
      if (first.test(text)) return negated ? 1 : 0;
      return second.test(text) ? (negated ? 0 : 1) : [];
    }),
  );
  return votes.size === 1 ? (votes.has(0) ? 0 : 1) : null;
}

function lineCheck(
  subject: string,
  offence: string,
  scope: RegExp | null,
  test: (line: string, path: string) => boolean,
): Check[] {
  if (!scope) return [];
  return [
    {
      subject,
      test: (deed) =>
        deed.type === 'write' && scope.test(deed.path)
          ? offending(
              offence,
              newLines(deed, bareCode(deed.path, deed.text), (line) => test(line, deed.path)),
            )
          : null,
    },
  ];
}

/** Tabs and spaces are also parts of a page, so the rule must speak of indenting or of nothing else. */
const ABOUT_INDENTATION =
  /indent|缩进|^(?:\W*\b(?:always|never|only|please|we|i|all|code|files|must|should|use|prefer|no|not|don'?t|do|over|instead|of|rather|than|everywhere|from|now|on|hard|tabs?|spaces?|two|four|\d|(?:in|for) \w+(?: \w+)?)\b)+\W*(?:\(.*\))?$/i;

function indentation(quote: string): Check[] {
  const choice = ABOUT_INDENTATION.test(quote) ? preferred(quote, /^(?:tabs?|制表符)$/i, /^(?:spaces?|空格)$/i) : null;
  if (choice === null) return [];
  if (choice === 0)
    return lineCheck('spaces', 'indented with spaces', scopeOf(quote, CODE_FILE), (line) => /^ {2,}\S/.test(line));
  // gofmt leaves no choice.
  const scope = scopeOf(quote, CODE_FILE);
  const tabs = lineCheck(
    'tabs',
    'indented with tabs',
    scope,
    (line, path) => /^\t+\S/.test(line) && !path.endsWith('.go'),
  );
  const width = Number(termsOf(quote).find(({ kind, negated }) => kind === 'number' && !negated)?.sense);
  return scope && (width === 2 || width === 4) ? [...tabs, indentWidth(width, scope)] : tabs;
}

/** Looks only at the step into a block, since continuation lines may be aligned to anything. */
const indentWidth = (width: number, scope: RegExp): Check => ({
  subject: 'indentation',
  test(deed) {
    if (deed.type !== 'write' || !scope.test(deed.path)) return null;
    let previous = '';
    let seen = 0;
    const lines = newLines(deed, bareCode(deed.path, deed.text), (line) => {
      const step = line.search(/[^ ]/) - previous.search(/[^ ]/);
      // An edit's first line may begin in the middle of a line.
      const opened = /[{:]$/.test(previous) && (seen > 1 || deed.old.size === 0);
      [previous, seen] = [line, seen + 1];
      return opened && step === 6 - width;
    });
    return offending(`indented by ${6 - width} spaces`, lines);
  },
});

const QUOTE_FILE = /\.(?:[cm]?[jt]sx?|py|rb|dart)$/;

function quotes(quote: string): Check[] {
  const choice = preferred(quote, /^(?:single-quot|单引号)/i, /^(?:double-quot|双引号)/i);
  if (choice === null) return [];
  const [name, literal] = choice === 0 ? ['double quotes', /"·*"/] : ['single quotes', /'·*'/];
  // Attributes in markup have a convention of their own, and Ruby needs double quotes to interpolate.
  const test = (line: string, path: string): boolean =>
    literal.test(path.endsWith('x') ? line.replace(/\w=(["'])·*\1|>[^<>{}]*</g, '') : line) &&
    !(choice === 0 && path.endsWith('.rb'));
  return lineCheck(name, `used ${name}`, scopeOf(quote, QUOTE_FILE), test);
}

/** A statement that is whole on its line, and that the next line does not go on with. A long line is too slow to try. */
const UNENDED =
  /^(?=.{0,200}$)[ \t]*(?:import .* from |(?:export )?(?:const|let) \w+ = |return |throw )[^([{\n]*(?:\([^([{\n]*\))?(?<=[\w'")])$(?!\n\s*[^\s\w}])/gm;

const endedStatements = (scope: RegExp): Check => ({
  subject: 'semicolons',
  test(deed) {
    if (deed.type !== 'write' || !scope.test(deed.path)) return null;
    // An edit may stop in the middle of its last line.
    const code = bareCode(deed.path, deed.text) + (deed.old.size > 0 ? ';' : '');
    return offending(
      'left out semicolons',
      newLines(deed, code.replace(UNENDED, '\0'), (line) => line === '\0'),
    );
  },
});

function semicolons(quote: string): Check[] {
  const named = termsOf(quote).find(({ text }) => /^(?:semicolons?|分号)$/i.test(text));
  const scope = named ? scopeOf(quote, SCRIPT_FILE) : null;
  if (!scope) return [];
  if (named?.negated || /\b(?:omit|skip|drop)\b|省略/i.test(quote))
    return lineCheck('semicolons', 'ended statements with semicolons', scope, (line) => /;\s*·*$/.test(line));
  return /\b(?:use|always|with)\b|[要加]/i.test(quote) ? [endedStatements(scope)] : [];
}

function lineLength(quote: string): Check[] {
  const limit =
    /^(?:always |keep |the )*(?:lines? (?:under|below|at most|no longer than)|max(?:imum)? line length(?: is| of)?|line length is) (\d{2,3})(?: char\w*| columns)?(?: please| here)?(?: \(.*\))?$/i.exec(
      quote,
    )?.[1];
  // A long string or comment often cannot be broken, and formatters leave it.
  const isTooLong = (line: string): boolean =>
    line.length > Number(limit) && !line.includes('·'.repeat(Number(limit) / 2));
  return limit ? lineCheck('line length', `wrote lines over ${limit} characters`, CODE_FILE, isTooLong) : [];
}

export const styleChecks = (quote: string): Check[] =>
  [indentation, quotes, semicolons, lineLength].flatMap((checks) => checks(quote));
