import { pattern } from '#shared/compaction/language/text.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { bareCode, type Check, CODE_FILE, callsThat, type Deed, newLines, offending } from './check.ts';
import { commandOf, pushesTo, runs } from './commands.ts';
import { DO_NOT, END, OUTRIGHT } from './wording.ts';

const WORD = String.raw`(?!${OUTRIGHT}\b|(?:on|in|to|for|against|unless|without|before|until|with|when|if|outside|or|and|the|an?|it|that|this)\b)[\w@.*/+-]*[\w*/+](?:\(\))?`;
const THING = String.raw`(?:\x60[^\x60]+\x60|${WORD}(?: ${WORD}){0,3}?)`;
const THINGS = `(${THING}(?:(?: or | nor |或|和|、)${THING})*)`;

const BANNED = new RegExp(
  pattern`(?:^|[^\w'])${DO_NOT}(?<=[^a-z]|\b)\s*(?:(?:us(?:e|ing)|run(?:ning)?|call(?:ing)?|import(?:ing)?|execute|do) (?:the )?|再?(?:直接)?(?:使用|用|跑|执行|运行|调用|调)\s*)?${THINGS}${END}`,
  'gi',
);

const PROTECTED_BRANCH = pattern`
  ${DO_NOT} ?(?:(?:directly |commit or )?push(?:ing)? (?:directly |straight )?to (?:the )?|(?:直接)?(?:推|push)送?到? ?)\x60?([\w/-]+)\x60?(?: branch| ?分支)?${END}`;

const MOCKED = pattern`${DO_NOT} (?:mock|stub)(?:ing)? (?:out )?(?:the |our )?([\w-]+)${END}`;

const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const MANAGER_CHOICE =
  /^(?:always |we |only |please )*use (?:only )?(npm|pnpm|yarn|bun)\b(?! for (?!every|all))|^(npm|pnpm|yarn|bun) only$|(?:只|都|一律|统一)使?用 ?(npm|pnpm|yarn|bun)\b/i;

/** Things that code uses in another way than by a call. */
const CONSTRUCTS = new Map([
  ['any', /(?:[:<|]|\bas)\s*any\b/],
  ['var', /^\s*var\s/],
  ['default exports', /^\s*export default\b/],
  ['jest', /\bjest\.\w+\(/],
]);

function usagePattern(name: string): RegExp | undefined {
  if (CONSTRUCTS.has(name) || !/^[\w.]+$/.test(name)) return CONSTRUCTS.get(name);
  // A plain word is often a topic ("no errors"), so only a call counts, and a plural is no function's name.
  if (/^[a-z]+[^s]s$/.test(name)) return undefined;
  return new RegExp(String.raw`(?<![\w$]|def |function |fn |func )${name.replaceAll('.', '\\.')}!?\(`);
}

const imports = (line: string, name: string): boolean =>
  /^\s*(?:import|from|\} from|(?:const|let|var) .*require\()/.test(line) &&
  [...line.matchAll(/(?:from|import|require\()\s*['"]?([\w@-]+)/g)].some(([, imported]) => imported === name);

/** The lines of new code that use a function, a construct, a package or a directive such as `@ts-ignore`. */
function usesOf(deed: Deed & { type: 'write' }, thing: string): number[] {
  const usage = usagePattern(thing);
  const directive = /^@?(?:ts-\w+|eslint-disable)$/.test(thing);
  const lines = [
    ...newLines(deed, deed.text, (line) => (directive ? line.includes(thing) : imports(line, thing.toLowerCase()))),
    ...(usage ? newLines(deed, bareCode(deed.path, deed.text), (line) => usage.test(line)) : []),
  ];
  return [...new Set(lines)].sort((a, b) => a - b);
}

function banOn(spoken: string): Check {
  const thing = spoken.replace(/^`|`$|\(\)$/g, '');
  const words = commandOf(thing);
  return {
    subject: thing,
    test(deed) {
      if (deed.type === 'write')
        return CODE_FILE.test(deed.path) ? offending(`used ${thing}`, usesOf(deed, thing)) : null;
      return offending(
        `ran ${words.join(' ')}`,
        callsThat(deed, baseName(words[0] ?? ''), (call) => runs(call, words)),
      );
    },
  };
}

const banOnPushing = (branch: string): Check => ({
  subject: `push ${branch}`,
  test: (deed) =>
    offending(
      `pushed to ${branch}`,
      callsThat(deed, 'push', (call) => pushesTo(call, branch)),
    ),
});

function banOnMocking(thing: string): Check {
  const names = /^(?:database|db)$/i.test(thing) ? 'database|db|prisma|pg' : thing;
  const mock = new RegExp(
    String.raw`^\s*(?:(?:vi|jest)\.(?:doM|m)ock|(?:@|with )?(?:mock(?:er)?\.)?patch)\(['"][^'"]*\b(?:${names})\b`,
    'i',
  );
  return {
    subject: `mock ${thing}`,
    test: (deed) =>
      deed.type === 'write' && CODE_FILE.test(deed.path)
        ? offending(
            `mocked the ${thing}`,
            newLines(deed, deed.text, (line) => mock.test(line)),
          )
        : null,
  };
}

/** "Use X, not Y" and "never use or run X". */
export function banChecks(quote: string): Check[] {
  const [branch, mocked] = [PROTECTED_BRANCH, MOCKED].map((form) => form.exec(quote)?.[1]);
  const named = [...quote.matchAll(BANNED)].flatMap(([, things = '']) => things.split(/ n?or |[或和、]/));
  const chosen = MANAGER_CHOICE.exec(quote)?.slice(1).find(Boolean)?.toLowerCase();
  const rivals = chosen ? PACKAGE_MANAGERS.filter((manager) => manager !== chosen && !named.includes(manager)) : [];
  const rivalCommands = rivals.flatMap((manager) =>
    ['install', 'i', 'add', 'ci', 'run', 'test'].map((verb) => `${manager} ${verb}`),
  );
  if (branch) return [banOnPushing(branch)];
  return mocked ? [banOnMocking(mocked)] : [...named, ...rivalCommands].map(banOn);
}
