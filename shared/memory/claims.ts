import { join } from 'pathe';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { type Clause, proseOf } from './clauses.ts';
import { MANAGER_NAMES, managerCall } from './managers.ts';
import { scriptStarted } from './wrappers.ts';

const MANAGER = `(?<![\\w./@-])(${MANAGER_NAMES.join('|')})(?![\\w/-]|\\.\\w)`;
const NOT_THE_TOOL =
  '(?! (?:registry|packages?|tokens?|org|account|mirror|publish|view|audit|link|runtime|test runner|(?:install|i|add) (?:-g|--global)))';

const NAMED = new RegExp(MANAGER, 'gi');
const PRESCRIBED = new RegExp(
  [
    `(?:\\b(?:use[sd]?|using|with|via|through|prefers?|stick to|always|only|(?:moved|switched|migrated)\\b.*\\bto|(?:manager|tool(?:ing)?)(?: here)?(?: is|:| =)|(?:is|are) (?:on|an?))|用)\\s*${MANAGER}${NOT_THE_TOOL}`,
    `${MANAGER}(?: only| (?:is|as) (?:the|our) (?:\\w+ )?(?:package manager|build tool)| is (?:used|preferred|required)| for (?:builds?|install|everything|all|dep)| workspaces)`,
  ].join('|'),
  'gi',
);
const BARE_COMMAND = new RegExp(
  `${MANAGER} (?:run [\\w:-]+|install(?: -g| --global)?|ci|test|start|build|sync)\\b|(?<=\\b[Rr]un |\\bwith |\\bvia )(?:make|just) (?!sure|the|an?\\b|one|once|it\\b|th)[a-z][\\w:-]*|(?<![\\w.])\\./[\\w/.-]*\\w`,
  'g',
);

/** How a package is shipped, or how others install it, says nothing of how the repository is built. */
const FOR_OTHERS = /\bpublish|\b(?:users|customers|consumers|people)\b.*\binstall/i;

const codeSpans = (text: string): string[] => [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? '');

const plain = (text: string): string => text.replace(/[`*"'“”]/g, '');

/** The commands that a clause spells out, in code spans or in its prose. */
export function commandsIn({ text, isCommand }: Clause): Invocation[] {
  const scripts = isCommand ? [text] : [...codeSpans(text), ...(proseOf(text).match(BARE_COMMAND) ?? [])];
  return scripts.flatMap((script) => invocations(script.replace(/<([\w -]+)>/g, '$$$1')));
}

export const managersNamed = (text: string): string[] => (text.match(NAMED) ?? []).map((name) => name.toLowerCase());

/** The package managers that a clause puts forward, each with the folder where it says to run it. */
export function managersPrescribed(clause: Clause): { manager: string; folder: string | null }[] {
  if (FOR_OTHERS.test(proseOf(clause.text))) return [];
  const commands = commandsIn(clause);
  const run = commands.flatMap((command) => (command.words.length > 1 ? (managerCall(command) ?? []) : []));
  // A clause that spells out `npm view` or `npm install -g` is about that use alone.
  const spelled = commands.flatMap(({ words }) => (words.length > 1 ? (words[0] ?? []) : []));
  const named = [...(clause.isCommand ? [] : plain(clause.text).matchAll(PRESCRIBED))]
    .map((match) => (match[1] ?? match[2] ?? '').toLowerCase())
    .filter((manager) => !spelled.includes(manager));
  return [...run, ...named.map((manager) => ({ manager, folder: '.' }))];
}

/** A note that says to look at the repository first holds whichever manager is found there. */
export const defersToRepository = (text: string): boolean =>
  /\b(?:check|look at|inspect|detect|match|follow|see which|whichever|read|verify)\b[^.\n]{0,60}\b(?:lock ?files?|packageManager|package manager)|(?:检查|查看|根据|先看)[^。\n]{0,20}(?:锁文件|lock|包管理)/i.test(
    text,
  );

const NOT_THERE_YET =
  /\b(?:creat|generat|outputs?\b|produc|writ(?:es|ten)|sav(?:es|ed)|emit|add(?:ing)?\b|will\b|would\b|plan|todo|example|such as|like\b|remov|delet|renam|moved|gone|upstream|branch|bucket|container|image|server:)|e\.g\.|创建|生成|删除|例如/i;
const PATH = /^(?:\.{0,2}\/|[A-Za-z]:\/)?(?:[\p{L}\p{M}\p{N}_.-]+\/)+[\p{L}\p{M}\p{N}_.-]*$/u;
const CONFIG_FILE = /^[\w.-]+\.(?:config\.\w+|sh|ya?ml|toml)$/;

export const hasExtension = (path: string): boolean => /[^/]\.[a-z][a-z\d]{0,5}$/.test(path);

/** The files and folders that a clause relies on being there. */
export function pathsIn(clause: Clause): string[] {
  const started = commandsIn(clause).flatMap((command) => {
    const script = scriptStarted(command);
    return script !== null && command.folder !== null && command.words.length > 1 ? join(command.folder, script) : [];
  });
  if (clause.isCommand) return [...started, ...(/^\.\/\S+$/.exec(clause.text) ?? [])].filter((path) => PATH.test(path));
  const prose = proseOf(clause.text);
  if (NOT_THERE_YET.test(prose)) return [];
  const bare = prose
    .split(/[\s*"'“”[\]、\p{Script=Han}]+/u)
    .filter((word) => /\/.*(?:\.\w+|\/)[.,:]?$/.test(word) && !word.includes('__'));
  return [...codeSpans(clause.text), ...bare, ...started]
    .map((word) => word.replace(/(?::\d+(?:-\d+)?|#L\d+|[.,:])+$/, ''))
    .filter((word) => PATH.test(word) || CONFIG_FILE.test(word))
    .filter(
      (word) =>
        !/\.\.\.|^[\w-]+\.(?:com|org|io|dev|net|ai|app)\/|\b(?:foo|bar|xxx|NAME|path\/to)\b|^(?:[A-Z]\w*\.js\/?)+$/.test(
          word,
        ),
    );
}
