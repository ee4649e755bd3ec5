import { basename, join } from 'pathe';
import { type Command, parse, type SyntaxNode } from 'unbash';

/** One program that a shell script starts. */
export interface Invocation {
  /** The program and its arguments, unquoted, without `sudo`, `env`, `timeout` and the like. */
  words: string[];
  /** Where it runs: relative to where the script starts, or absolute. Null after a `cd` that cannot be followed. */
  folder: string | null;
  /** Its line in the script, from 1. */
  line: number;
  /** What was taken off the start of `words`. */
  launchers?: string[];
  /** The file that its output is redirected to, and the here-document that is its input. */
  output?: string;
  input?: string;
}

type Place = { folder: string | null };

const LAUNCHERS = new Set(['sudo', 'env', 'time', 'timeout', 'nice', 'nohup', 'exec', 'corepack', 'cross-env']);
const LAUNCHER_ARGUMENT = /^(?:-|\w+=|[\d.]+[smh]?$)/;

export const isShell = (program: string): boolean => /^(?:ba|z|da)?sh$/.test(basename(program));

/** The folder that a `cd` or a `--prefix` leads to. */
export function enterFolder(folder: string | null, target: string | undefined): string | null {
  if (target === undefined || /[$`]|^[~-]/.test(target)) return null;
  if (/^(?:\/|[A-Za-z]:)/.test(target)) return target;
  return folder === null ? null : join(folder, target);
}

function wordsOf({ name, args }: Command): string[] {
  const words = name ? [name.value, ...args.map((word) => (word.type === 'Word' ? word.value : word.text))] : [];
  // `command -v npm` only looks it up.
  if (words[0] === 'command' && !words[1]?.startsWith('-')) words.shift();
  const start = LAUNCHERS.has(words[0] ?? '')
    ? words.findIndex((word) => !LAUNCHERS.has(word) && !LAUNCHER_ARGUMENT.test(word))
    : 0;
  return start < 0 ? [] : words.slice(start);
}

function surroundingsOf(
  { name, args, redirects }: Command,
  words: string[],
): Pick<Invocation, 'launchers' | 'output' | 'input'> {
  const skipped = name ? [name, ...args].slice(0, -words.length) : [];
  return {
    launchers: skipped.length > 0 ? skipped.map(({ text }) => text) : undefined,
    output: redirects.flatMap((one) =>
      one.type === 'Redirect' && /^&?>>?$/.test(one.operator) ? (one.target?.value ?? []) : [],
    )[0],
    input: redirects.find((one) => one.type === 'HereDoc')?.body.text,
  };
}

function substitutions(node: SyntaxNode): string[] {
  if (node.type === 'CommandExpansion') return [node.text.replace(/^\$\(|^`|[)`]$/g, '')];
  if (node.type === 'Assignment') return substitutions(node.value);
  return node.type === 'Word' || node.type === 'DoubleQuoted' ? (node.parts ?? []).flatMap(substitutions) : [];
}

function childrenOf(node: SyntaxNode): readonly (SyntaxNode | undefined)[] {
  if (node.type === 'If') return [node.clause, node.then, ...node.elif, node.else];
  if (node.type === 'Elif') return [node.clause, node.then];
  if (node.type === 'Case') return node.items;
  if ('commands' in node) return node.commands;
  if ('command' in node) return [node.command];
  return 'body' in node && typeof node.body === 'object' ? [node.body] : [];
}

/**
 * What a script runs, in order. Quoted text, comments and here-documents are not commands; `sh -c '…'` is.
 * `captured` adds those inside `$(…)`, whose output nobody sees.
 */
export function invocations(script: string, folder: string | null = '.', captured: boolean = false): Invocation[] {
  const found: Invocation[] = [];
  let [line, counted] = [1, 0];

  function visitCommand(command: Command, place: Place): void {
    for (; counted < command.pos; counted++) if (script[counted] === '\n') line++;
    for (const inner of captured ? [...command.prefix, ...command.args].flatMap(substitutions) : []) {
      found.push(...invocations(inner, place.folder, true).map((run) => ({ ...run, line })));
    }
    const words = wordsOf(command);
    const [program, first, second] = words;
    if (program === undefined) return;
    if (program === 'cd' || program === 'pushd' || program === 'popd') place.folder = enterFolder(place.folder, first);
    else if (isShell(program) && /^-\w*c$/.test(first ?? '') && second) {
      found.push(...invocations(second, place.folder, captured).map((inner) => ({ ...inner, line })));
    } else found.push({ words, folder: place.folder, line, ...surroundingsOf(command, words) });
  }

  function visit(node: SyntaxNode | undefined, place: Place): void {
    if (node?.type === 'Command') visitCommand(node, place);
    else if (node) {
      const inner = node.type === 'Subshell' ? { ...place } : place;
      for (const child of childrenOf(node)) visit(child, inner);
    }
  }

  visit(parse(script), { folder });
  return found;
}
