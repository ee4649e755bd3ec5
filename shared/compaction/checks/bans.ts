import picomatch from 'picomatch/posix.js';
import { oneOf, pattern } from '#shared/compaction/language/text.ts';
import { baseName, canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import { invocations } from '#shared/transcript/shell.ts';
import { bareCode, type Check, CODE_FILE, newLines, offending } from './check.ts';

const DO_NOT = oneOf(
  `never(?: ever)?, don'?t(?: ever)?, do not(?: ever)?, must not, stop, avoid, no more, no, not, instead of, rather than, 不要, 不许, 不准, 不能, 禁止, 严禁, 别`,
);

/** What may follow a banned thing without narrowing the ban. Anything else, such as "on main", makes it uncheckable. */
const OUTRIGHT = oneOf(`
  anywhere, ever, again, here, please, pls, yourself, directly, at all, by hand, manually, from now on, going forward, statements?, calls?, commands?, types?,
  (?:anywhere )?in (?:this|the|our) (?:repo|repository|project|codebase|code|firmware|app), for (?:anything|this project), 了`);

const END = String.raw`(?=(?:\s*${OUTRIGHT})*\s*(?:$|[,;，。(（]|\.(?:\s|$)))`;

const WORD = String.raw`(?!${OUTRIGHT}\b|(?:on|in|to|for|against|unless|without|before|until|with|when|if|outside|or|and|the|an?|it|that|this|anything)\b)[\w@.*/+-]*[\w*/+](?:\(\))?`;
const THING = String.raw`(?:\x60[^\x60]+\x60|${WORD}(?: ${WORD}){0,3}?)`;
const THINGS = `(${THING}(?:(?: or | nor |或|和|、)${THING})*)`;

const BANNED = new RegExp(
  pattern`(?:^|[^\w'])${DO_NOT}(?<=[^a-z]|\b)\s*(?:(?:us(?:e|ing)|run(?:ning)?|call(?:ing)?|import(?:ing)?|execute|do) |再?(?:直接)?(?:使用|用|跑|执行|运行|调用|调)\s*)?${THINGS}${END}`,
  'gi',
);

const CHANGE = oneOf(
  `touch(?:ing)?, edit(?:ing)?, modify(?:ing)?, chang(?:e|ing), alter, overwrite, write (?:to|in), hand-edit, mess with, changes to, edits to`,
);
const PLACE = String.raw`(?:anything (?:in|under) |(?:any )?files (?:in|under) )?(?:the |my |our |any )?\x60?([\w@.*/-]*[\w*/])\x60?( (?:folder|directory|dir|files?)|\s*(?:目录|文件夹|文件))?`;

const PROTECTED = [
  pattern`${DO_NOT} ${CHANGE} ${PLACE}${END}`,
  pattern`\bleave ${PLACE} (?:alone|untouched|as[- ]is)${END}`,
  pattern`\b(?:hands off|stay out of|keep out of) ${PLACE}${END}`,
  pattern`^${PLACE} (?:is|are) (?:read[- ]only|off[- ]limits|frozen|generated,? so (?:hands off|${DO_NOT} ${CHANGE}))`,
  pattern`${DO_NOT}(?:去|手动)?(?:动|碰|改|修改)\s*${PLACE}(?:[下里]面?的?(?:东西|文件)?)?${END}`,
  pattern`^${PLACE}(?:[下里]面?的?(?:东西|文件)?)?\s*你?都?${DO_NOT}(?:动|碰|改|修改)`,
];

const PACKAGE_MANAGERS = ['npm', 'pnpm', 'yarn', 'bun'];
const MANAGER_CHOICE =
  /^(?:always |we |only |please )*use (?:only )?(npm|pnpm|yarn|bun)\b(?! for (?!every|all))|^(npm|pnpm|yarn|bun) only$|(?:只|都|一律|统一)使?用 ?(npm|pnpm|yarn|bun)\b/i;

/** Git's verbs, as people say them. */
const SPOKEN: Record<string, string> = {
  commit: 'git commit',
  committing: 'git commit',
  push: 'git push',
  pushing: 'git push',
  rebase: 'git rebase',
  amend: 'git commit --amend',
  'force push': 'git push --force',
  'force-push': 'git push --force',
  'force pushing': 'git push --force',
};

function runs(words: string[], banned: string[]): boolean {
  const viaRunner = /^(?:npx|bunx|uvx)$/.test(words[0] ?? '') && words[0] !== banned[0];
  const [program = '', ...rest] = words.slice(Number(viaRunner));
  if (baseName(program) !== baseName(banned[0] ?? '') || rest.some((word) => /^--(?:version|help|dry-run)$/.test(word)))
    return false;
  const isFlag = (word: string): boolean => word.startsWith('-');
  const positional = rest.filter((word, at) => !isFlag(word) && rest[at - 1] !== '-C');
  const hasFlag = (flag: string): boolean => rest.includes(flag) || (flag === '--force' && rest.includes('-f'));
  const wanted = banned.slice(1);
  return (
    wanted.filter(isFlag).every(hasFlag) &&
    wanted.filter((word) => !isFlag(word)).every((word, at) => positional[at] === word)
  );
}

function usagePattern(name: string): RegExp | null {
  if (!/^[\w.]+$/.test(name)) return null;
  if (name === 'any') return /(?:[:<|]|\bas)\s*any\b/;
  if (name === 'var') return /^\s*var\s/;
  const escaped = name.replaceAll('.', '\\.');
  // A plain word is often a topic ("no errors"), so only a call counts.
  return new RegExp(String.raw`(?<![\w$]|def |function |fn |func )${escaped}!?\(`);
}

function banOn(spoken: string): Check {
  const thing = spoken.replace(/^`|`$|\(\)$/g, '');
  const words = (Object.hasOwn(SPOKEN, thing) ? (SPOKEN[thing] as string) : thing).split(' ');
  const usage = words.length === 1 ? usagePattern(thing) : null;
  const imports = (line: string): boolean =>
    /(?:from|import|require\()\s*['"]?([\w@/-]+)/.test(line) &&
    /^\s*(?:import|from|\} from|(?:const|let|var) .*require\()/.test(line) &&
    [...line.matchAll(/(?:from|import|require\()\s*['"]?([\w@-]+)/g)].some(([, name]) => name === thing.toLowerCase());
  return {
    subject: thing,
    test(deed) {
      if (deed.type === 'run') {
        if (!deed.script.includes(words[0] ?? '')) return null;
        const lines = invocations(deed.script).flatMap((call) =>
          runs(call.words, words) || (words.length === 1 && thing.startsWith('--') && call.words.includes(thing))
            ? call.line
            : [],
        );
        return offending(`ran ${words.join(' ')}`, lines);
      }
      if (!usage || !CODE_FILE.test(deed.path)) return null;
      const used = newLines(deed, bareCode(deed.path, deed.text), (line) => usage.test(line));
      return offending(
        `used ${thing}`,
        [...new Set([...newLines(deed, deed.text, imports), ...used])].sort((a, b) => a - b),
      );
    },
  };
}

const CHANGING_PROGRAM = /^(?:rm|mv|tee|truncate|touch)$/;

function protection(place: string, byHandOnly: boolean, cwd: string | null): Check {
  const glob = /^\.\w+$/.test(place) ? `*${place}` : place.replace(/^\.\/|\/$/g, '');
  const matches = picomatch(
    [glob, `${glob}/**`].map((part) => (part.startsWith('/') ? part : `**/${part}`)),
    { dot: true },
  );
  const covers = (path: string): boolean =>
    matches(canonicalPath(glob.startsWith('/') ? path : displayPath(path, cwd)).replace(/^\.\//, ''));
  const changes = ([program = '', ...rest]: string[]): boolean =>
    (CHANGING_PROGRAM.test(program) || (program === 'sed' && rest.some((word) => word.startsWith('-i')))) &&
    rest.some(covers);
  return {
    subject: place,
    test(deed) {
      if (deed.type === 'write')
        return covers(deed.path)
          ? { offence: `changed ${place}`, lines: newLines(deed, deed.text, (line) => line.trim() !== '') }
          : null;
      return byHandOnly
        ? null
        : offending(
            `changed ${place}`,
            invocations(deed.script).flatMap(({ words, line }) => (changes(words) ? line : [])),
          );
    },
  };
}

function protectedPlace(quote: string): string | undefined {
  const [, place, noun] = PROTECTED.map((form) => form.exec(quote)).find(Boolean) ?? [];
  return place &&
    (noun || /[./]/.test(place) || /^(?:migrations|vendor|node_modules|dist|Dockerfile|Makefile)$/.test(place))
    ? place
    : undefined;
}

/** "Use X, not Y", "never use or run X" and "don't touch this path", where nothing narrows them. */
export function banChecks(quote: string, cwd: string | null): Check[] {
  if (/\b(?:unless|except|if|when|until|without|before)\b|除非|如果/i.test(quote)) return [];
  const place = protectedPlace(quote);
  if (place) return [protection(place, /by hand|manually|手动/.test(quote), cwd)];
  const named = [...quote.matchAll(BANNED)].flatMap(([, things = '']) => things.split(/ n?or |[或和、]/));
  const chosen = MANAGER_CHOICE.exec(quote)?.slice(1).find(Boolean)?.toLowerCase();
  const rivals = chosen ? PACKAGE_MANAGERS.filter((manager) => manager !== chosen && !named.includes(manager)) : [];
  return [
    ...named,
    ...rivals.flatMap((manager) => ['install', 'i', 'add', 'ci', 'run', 'test'].map((verb) => `${manager} ${verb}`)),
  ].map(banOn);
}
