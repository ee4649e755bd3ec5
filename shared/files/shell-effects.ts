import { invocations } from '#shared/transcript/shell.ts';

/** A command whose whole output is lines of one file. */
export interface Printout {
  /** Absolute, or relative to the shell's folder. */
  path: string;
  start: number;
  /** How many lines it asked for; null for all. */
  limit: number | null;
  numbered: boolean;
}

/** Cheap enough to try on every command of a session. */
export const MAY_PRINT_A_FILE = /^(?:cd .+ && )?(?:cat|head|sed -n) /;

function requestedLines(options: string): Omit<Printout, 'path'> | null {
  if (options === 'cat' || options === 'cat -n') return { start: 1, limit: null, numbered: options !== 'cat' };
  const head = /^head(?: -(?:n ?)?(\d+))?$/.exec(options);
  if (head) return { start: 1, limit: Number(head[1] ?? 10), numbered: false };
  const range = /^sed -n ([1-9]\d*),(\d+)p$/.exec(options);
  return range && { start: Number(range[1]), limit: Number(range[2]) - Number(range[1]) + 1, numbered: false };
}

export function printout(script: string): Printout | null {
  if (!MAY_PRINT_A_FILE.test(script) || /[|<>$`*?{~\n]/.test(script.replace(/ 2>(?:&1|\/dev\/null)$/, ''))) return null;
  const [only, ...others] = invocations(script);
  const file = only?.words.at(-1);
  if (!only || !file || only.folder === null || others.length > 0 || file.startsWith('-')) return null;
  const lines = requestedLines(only.words.slice(0, -1).join(' '));
  return lines && { ...lines, path: /^(?:\/|[A-Za-z]:)/.test(file) ? file : `${only.folder}/${file}` };
}

const FORMATS =
  /^(?:\S*fmt|black|isort|gofumpt|goimports|clang-format|swiftformat)\b|^\S+(?: \S+){0,3} (?:fmt|format|fix|\w+:(?:fix|format))\b|\s--(?:fix|write)\b/;
const LINTS = /^\S+(?: run)? lint\b/;
const ONLY_LOOKS =
  /^(?:[ef]?grep|rg|echo|printf|cat|ls|head|tail|which|gh (?!pr checkout)|git (?:add|commit|log|diff|show|status|push))\b/;
const MOVES_THE_TREE =
  /^git (?:-C \S+ )?(?:checkout(?! -b \S+$)|switch(?! -c \S+$)|stash(?! list| show)|pull|merge(?!-)|rebase|reset --hard|restore|apply|cherry-pick|revert|am)\b|^gh pr checkout|^patch\b/;
const EDITS_IN_PLACE = /\b(?:g?sed|perl) (?:-\S+ )*(?:-\w*i|--in-place)/;
const WRITES_ITS_ARGUMENTS = /^(?:mv|cp|rm|tee|touch|git (?:mv|rm))\b/;
const RUNS_A_SCRIPT = /^(?:python[\d.]*|node|ruby|perl|bun|deno)\b/;
const CHANGES_DEPENDENCIES = /^\S+ (?:add|install|i|remove|uninstall|update|upgrade|get|mod|version|pkg)\b/;
const MANIFEST = /^(?:package\.json|go\.(?:mod|sum)|Cargo\.toml|pyproject\.toml|Gemfile|.*[.-]lock(?:\.\w+)?)$/;

interface Script {
  text: string;
  /** Those of its commands that can write. */
  commands: string[];
}

export const parseScript = (text: string): Script => ({
  text,
  commands: invocations(text)
    .map(({ words }) => words.join(' '))
    .filter((command) => !ONLY_LOOKS.test(command)),
});

/** What a script may have done to a file: changed its content, or only its layout. */
export function effectOn({ text: script, commands }: Script, fileName: string): 'content' | 'layout' | null {
  const named = script.includes(fileName);
  const redirected =
    named &&
    script.split('\n').some((line) =>
      line
        .split(/>>?\s*/)
        .slice(1)
        .some((rest) => rest.split(/\s/)[0]?.includes(fileName)),
    );
  const rewrites = (command: string): boolean =>
    MOVES_THE_TREE.test(command) ||
    (EDITS_IN_PLACE.test(command) && (named || /[*$]|\b(?:xargs|find)\b/.test(command))) ||
    (WRITES_ITS_ARGUMENTS.test(command) && command.includes(fileName)) ||
    (RUNS_A_SCRIPT.test(command) && named && /write|dump\(/i.test(script)) ||
    (CHANGES_DEPENDENCIES.test(command) && !command.startsWith('git ') && MANIFEST.test(fileName));
  if (redirected || commands.some(rewrites)) return 'content';
  return commands.some((command) => FORMATS.test(command) || LINTS.test(command)) ? 'layout' : null;
}
