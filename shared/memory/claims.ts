/** The commands and package managers that a clause puts forward. */

import { type Invocation, invocations } from '#shared/transcript/shell.ts';
import { type Clause, codeSpans, proseOf, sentenceOf } from './clauses.ts';
import { MANAGER_NAMES, MANAGERS, managerCall } from './managers.ts';
import { anyOf } from './stance.ts';

const MANAGER = `(?<![\\w./@-])(${MANAGER_NAMES.join('|')}|pip)(?![\\w/]|-(?!only|based)|\\.\\w)`;
const NAMED = new RegExp(MANAGER, 'gi');

/** Words that carry a sentence on, so they are no script, target or thing that the name before them describes. */
const GLUE =
  'an?|and|or|the|this|that|these|those|it|all|as|at|by|for|from|in|inside|instead|on|to|with|when|whenever|before|after|first|here|again|once|only|always|exclusively|everywhere|throughout|locally|now|rather|too';

const BEFORE = [
  'use[sd]?|using|prefers?|wants?|always|only|stick to|(?:standardi[sz]ed|settled|rel(?:y|ies)) on',
  '(?:buil[dt]|install|manage|test|depend|packages|compile|start|stick|\\bgo\\b|\\brun\\b)[^,;]*\\b(?:with|via|through|by)',
  '(?:moved|switched|migrated)\\b.*\\bto',
  '(?:manager|tool(?:ing)?)(?: here| (?:for|of|in) (?:\\w+ ){1,2}\\w+)?(?: is|:| =)',
  '(?:builds?|install|tests?|dependencies|deps):',
  '(?:is|are|were) (?:on|an?)',
].join('|');
const BEFORE_IN_CHINESE = '用|偏好|通过|通過|管理[器工具]+[是为:：]';
/** In "npm aliases" or "Bun APIs" the name describes something else. */
const STANDS_ALONE = `(?! [a-z])|(?= (?:${GLUE}|commands?|workspaces?|monorepo|project|repo\\w*|v\\d+)\\b)`;
/** "For the docs" or "for one-off scripts" leaves the rest of the repository alone. */
const FOR_A_PART =
  ' (?:for|at) (?!(?:the |all |any |new )?(?:all|every|any|build|install|dep|packag|this|repo|project|run|script|test|manag|add|ci\\b|local|now))';
const AFTER = [
  'only|based|workspaces?|monorepo|builds|installs',
  '(?:is|as) (?:the|our) (?:\\w+ )?(?:package manager|build tool)',
  'is (?:used|preferred|required|what)|(?:must|should|to) be used',
  'for (?:builds?|install|everything|all|dep)|项目',
].join('|');
const PRESCRIBED = new RegExp(
  `(?:\\b(?:${BEFORE})|${BEFORE_IN_CHINESE})\\s*${MANAGER}(?!${FOR_A_PART})(?:${STANDS_ALONE})|${MANAGER}[ -](?:${AFTER})`,
  'gi',
);
/** Where a name alone is an answer: a row of a table, a list of the stack, or "npm, not pnpm". */
const ASKS_WHICH = /package manager|\bstack\b|tooling|包管理|技术栈|^\W*\w+, (?:not|never) /i;
const ALONE = new RegExp(`^\\W*${MANAGER}\\W*$`, 'i');
const BUN_AS_RUNTIME = /\bscripts?\b.*\bbun\b|\bbun\b.*\b(?:runtime|scripts?)\b/i;
const KEEPS_LOCKFILE = /\b(?:lock ?file is|commit|keep|update|regenerate)\b/i;

const BARE_COMMAND = new RegExp(
  [
    `${MANAGER} (?:run (?!(?:${GLUE})\\b)[\\w:-]+|(?:install|i)(?: -g| --global)?|ci|test|start|build|dev|lint|sync|add)\\b`,
    `(?<=\\b[Rr]un |\\bwith |\\bvia )make (?!(?:${GLUE}|sure)\\b)[a-z][\\w:-]*`,
    '(?<=\\b[Rr]un )just (?:build|test|lint|check|fmt|deploy)\\b(?! [a-z]+s\\b)',
    '(?<![\\w.])\\./[\\w/.-]*\\w',
  ].join('|'),
  'g',
);
const NAMED_TARGET = /`([\w-]+)` make(?:file)? target/gi;
/** A command that is the subject of its clause is being described; only these descriptions recommend it. */
const RECOMMENDING =
  /^(?:also|takes|launches|opens|boots|compiles|builds|runs|starts|serves|installs|bundles|produces|generates|checks|lints|tests|formats|seeds|deploys|does|works|passes|must|should|needs|is (?:the|how|what|enough|required|fast|slow)|and|or|then|to|for|from|in|at|on|with|before|after|first|once|every)$/i;

/** How a package is shipped, or how tools and other people install things, says nothing of how the repository is built. */
const FOR_OTHERS = anyOf(
  [
    '(?<!build and )publish\\w*|global\\w*|distribut\\w+|tarball|dependabot|snippets?',
    '(?:users|customers|consumers|people)\\b.*\\b(?:install\\w*|run)|by (?:users|customers|consumers)|install the (?:\\w+ )?CLI',
  ],
  ['发布到|全局'],
);

const plain = (text: string): string => text.replace(/[`*"'’“”]|(?<=yarn) (?:berry|classic)/gi, '');

function isDescribed(text: string): boolean {
  const verb = /^(?:[^_]*:)?[^\w`]*(?:running )?_+[\s*]+(\w+(?: \w+)?)/i.exec(
    proseOf(text).replace(BARE_COMMAND, '_'),
  )?.[1];
  return verb !== undefined && !RECOMMENDING.test(verb) && !RECOMMENDING.test(verb.split(' ')[0] ?? '');
}

function parseCommands({ text, isCommand }: Clause): Invocation[] {
  if (!isCommand && isDescribed(text)) return [];
  const scripts = isCommand
    ? [text]
    : [...codeSpans(text.replace(NAMED_TARGET, '`make $1`')), ...(proseOf(text).match(BARE_COMMAND) ?? [])];
  return scripts.flatMap((script) => invocations(script.replace(/<([\w -]+)>/g, '$$$1')));
}

const parsed = new WeakMap<Clause, Invocation[]>();

/** The commands that a clause gives, in code spans or in its prose. */
export const commandsIn = (clause: Clause): Invocation[] =>
  parsed.getOrInsertComputed(clause, () => parseCommands(clause));

export const managersNamed = (text: string): string[] => (text.match(NAMED) ?? []).map((name) => name.toLowerCase());

function managersInProse(clause: Clause): string[] {
  if (clause.isCommand || managersNamed(clause.text).length === 0) return [];
  const text = plain(clause.text);
  const alone = ALONE.exec(text)?.[1];
  const isAnswer = ASKS_WHICH.test(sentenceOf(clause)) || /package manager|包管理/i.test(clause.context);
  const named = [...text.replace(BUN_AS_RUNTIME, '').matchAll(PRESCRIBED)].map((match) => match[1] ?? match[2]);
  const runBare = /\brun `(yarn)`/i.exec(clause.text)?.[1];
  return [...named, isAnswer ? alone : undefined, runBare].flatMap((name) => name?.toLowerCase() ?? []);
}

/** pip has no lockfile to tell by, so only installing the project itself with it counts. */
const installsWithPip = ({ words }: Invocation): boolean => /^pip3? install (?:-r |-e \.|\.)/.test(words.join(' '));

/** The package managers that a clause puts forward, each with the folder where it says to run it. */
export function managersPrescribed(clause: Clause): { manager: string; folder: string | null }[] {
  if (FOR_OTHERS.test(proseOf(clause.text))) return [];
  const commands = commandsIn(clause).filter(({ words }) => words.length > 1);
  const run = commands.flatMap(
    (command) => managerCall(command) ?? (installsWithPip(command) ? { manager: 'pip', folder: command.folder } : []),
  );
  // A clause that spells out `npm view` or `npm install -g` is about that use alone.
  const named = managersInProse(clause).filter((manager) => !commands.some(({ words }) => words[0] === manager));
  const locked = MANAGER_NAMES.filter(
    (manager) =>
      KEEPS_LOCKFILE.test(clause.text) && MANAGERS[manager]?.lockfiles.some((name) => clause.text.includes(name)),
  );
  return [...run, ...[...named, ...locked].map((manager) => ({ manager, folder: '.' }))];
}

const LOOKS_FIRST =
  /(?:\b(?:check|look (?:at|for)|inspect|detect|determine|see which|whichever)\b|(?:^\W*|\b(?:that|which|always) )(?:match|follow|read|verify)(?:e?s)?\b)[^.\n]{0,60}(?:\block ?files?|[.-]lock\b|packageManager|package manager(?! doc))|(?:检查|查看|根据|先看)[^。\n]{0,20}(?:锁文件|lock|包管理)/i;

/** A note that says to look at the repository first holds whichever manager is found there. */
export const defersToRepository = ({ text }: Clause): boolean => LOOKS_FIRST.test(text);
