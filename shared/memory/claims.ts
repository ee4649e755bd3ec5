import { join } from 'pathe';
import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { type Clause, proseOf } from './clauses.ts';
import { LOCKFILES, MANAGER_NAMES, MANAGERS, managerCall } from './managers.ts';
import { remember } from './remember.ts';
import { scriptStarted } from './wrappers.ts';

const MANAGER = `(?<![\\w./@-])(${MANAGER_NAMES.join('|')})(?![\\w/-]|\\.\\w)`;
const NOT_THE_TOOL =
  '(?! (?:registry|packages?|tokens?|org|account|mirror|publish|view|audit|link|runtime|test runner|(?:install|i|add) (?:-g|--global)))';

const NAMED = new RegExp(MANAGER, 'gi');
const BEFORE = [
  'use[sd]?|using|with|via|through|prefers?|wants?|stick to|always|only|managed by',
  '(?:moved|switched|migrated)\\b.*\\bto',
  '(?:manager|tool(?:ing)?)(?: here)?(?: is|:| =)',
  '(?:builds?|install|tests?|dependencies|deps):',
  '(?:is|are|were) (?:on|an?)',
].join('|');
const AFTER = [
  'only|workspaces|builds|installs',
  '(?:is|as) (?:the|our) (?:\\w+ )?(?:package manager|build tool)',
  'is (?:used|preferred|required)',
  'for (?:builds?|install|everything|all|dep)',
].join('|');
const PRESCRIBED = new RegExp(
  `(?:\\b(?:${BEFORE})|用|管理器[是为:：])\\s*${MANAGER}${NOT_THE_TOOL}|${MANAGER} (?:${AFTER})`,
  'gi',
);
const KEEPS_LOCKFILE = /\b(?:lock ?file is|commit|keep|update|regenerate)\b/i;
const BARE_COMMAND = new RegExp(
  `${MANAGER} (?:run [\\w:-]+|(?:install|i)(?: -g| --global)?|ci|test|start|build|sync)\\b|(?<=\\b[Rr]un |\\bwith |\\bvia )(?:make|just) (?!sure|the|an?\\b|one|once|it\\b|th)[a-z][\\w:-]*|(?<![\\w.])\\./[\\w/.-]*\\w`,
  'g',
);

/** How a package is shipped, or how tools and other people install things, says nothing of how the repository is built. */
const FOR_OTHERS = /\bpublish|\bglobal|\b(?:users|customers|consumers|people)\b.*\binstall/i;

const codeSpans = (text: string): string[] => [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? '');

const plain = (text: string): string => text.replace(/[`*"'’“”]/g, '');

function parseCommands({ text, isCommand }: Clause): Invocation[] {
  const scripts = isCommand ? [text] : [...codeSpans(text), ...(proseOf(text).match(BARE_COMMAND) ?? [])];
  return scripts.flatMap((script) => invocations(script.replace(/<([\w -]+)>/g, '$$$1')));
}

const parsed = new WeakMap<Clause, Invocation[]>();

/** The commands that a clause spells out, in code spans or in its prose. */
export const commandsIn = (clause: Clause): Invocation[] => remember(parsed, clause, () => parseCommands(clause));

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
  const locked = MANAGER_NAMES.filter(
    (manager) =>
      KEEPS_LOCKFILE.test(clause.text) && MANAGERS[manager]?.lockfiles.some((name) => clause.text.includes(name)),
  );
  return [...run, ...[...named, ...locked].map((manager) => ({ manager, folder: '.' }))];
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

const NOT_A_PATH = /\.\.\.|^[\w-]+(?:\.[\w-]+)+\/|\b(?:foo|bar|xxx|NAME|path\/to)\b|YYYY|NNN|XX/;

/** The files and folders that a clause relies on being there. */
export function pathsIn(clause: Clause): string[] {
  const prose = proseOf(clause.text);
  const isRun = clause.isCommand || /\brun\b/i.test(prose);
  const started = commandsIn(clause).flatMap((command) => {
    const script = isRun || command.words.length > 1 ? scriptStarted(command) : null;
    return script !== null && command.folder !== null && !script.startsWith('/') ? join(command.folder, script) : [];
  });
  // In prose, one slash may be no more than "and/or".
  const bare = prose
    .split(/[\s*"'“”[\]、\p{Script=Han}]+/u)
    .filter((word) => /\/.*(?:\.\w|\/)|\/$/.test(word) && !word.includes('__'));
  const named = clause.isCommand || NOT_THERE_YET.test(prose) ? [] : [...codeSpans(clause.text), ...bare];
  return [...named, ...started]
    .map((word) => word.replace(/(?::\d+(?:-\d+)?|#L\d+|[.,:])+$/, ''))
    .filter(
      (word) => (PATH.test(word) || CONFIG_FILE.test(word)) && !NOT_A_PATH.test(word) && !LOCKFILES.includes(word),
    );
}
