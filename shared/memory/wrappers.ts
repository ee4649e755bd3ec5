import { extname, join } from 'pathe';
import { pathBelow } from '#shared/transcript/paths.ts';
import { type Invocation, invocations, isShell } from '#shared/transcript/shell.ts';
import { type ManagerCall, managerCall } from './managers.ts';
import { type Recipe, readRecipes, recipeCall, stepsOf } from './recipes.ts';
import { asWritten, fromTop, withKnownPaths } from './script-paths.ts';
import { isInside, type Tree } from './tree.ts';
import type { Citation } from './types.ts';

export interface ReachedCall extends ManagerCall {
  /** The lines of wrapper scripts and recipes that lead to it, outermost first. */
  via: Citation[];
}

/** The script file that a command starts, as it is written. */
export function scriptStarted({ words: [program = '', ...rest] }: Invocation): string | null {
  if (isShell(program) || program === 'source' || program === '.') {
    // With -n, a shell only checks the syntax.
    return rest[0] === '-n' ? null : (rest.find((word) => !word.startsWith('-')) ?? null);
  }
  return program.includes('/') ? program : null;
}

const isShellScript = (file: string, text: string): boolean =>
  text.startsWith('#!') ? /^#!.*sh\b/.test(text) : ['', '.sh', '.bash'].includes(extname(file));

class Walk {
  readonly #tree: Tree;
  readonly #seen = new Set<string>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  command(given: Invocation): ReachedCall[] {
    const invocation = { ...given, folder: given.folder && fromTop(given.folder) };
    const direct = managerCall(invocation);
    if (direct) return [{ ...direct, folder: direct.folder && fromTop(direct.folder), via: [] }];
    const recipe = recipeCall(invocation);
    if (recipe?.folder) {
      const byName = readRecipes(this.#tree, recipe.runner, recipe.folder)?.byName ?? new Map<string, Recipe>();
      return this.#recipe(byName, recipe.target ?? byName.keys().next().value ?? '', recipe.folder);
    }
    const script = scriptStarted(invocation);
    if (script === null || invocation.folder === null) return [];
    const file = script.startsWith('/')
      ? (pathBelow(this.#tree.path, script) ?? fromTop(script))
      : join(invocation.folder, script);
    if (!isInside(file)) return [];
    const text = this.#isNew(file) ? this.#tree.read(file) : null;
    if (text === null || !isShellScript(file, text)) return [];
    return this.#script(withKnownPaths(text, file), file, 0, invocation.folder);
  }

  #isNew(key: string): boolean {
    return !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }

  #recipe(byName: Map<string, Recipe>, name: string, folder: string): ReachedCall[] {
    const recipe = byName.get(name);
    if (!recipe || !this.#isNew(`${recipe.file}:${name}`)) return [];
    return [
      ...recipe.needs.flatMap((need) => this.#recipe(byName, need, folder)),
      ...stepsOf(recipe).flatMap(({ script, linesBefore }) => this.#script(script, recipe.file, linesBefore, folder)),
    ];
  }

  #script(text: string, file: string, linesBefore: number, folder: string): ReachedCall[] {
    return invocations(text, folder).flatMap((inner) => {
      const step = { path: join(this.#tree.path, file), line: linesBefore + inner.line, text: asWritten(inner) };
      return this.command(inner).map((call) => ({ ...call, via: [step, ...call.via] }));
    });
  }
}

/** The package managers that a command runs, itself or through the repository's scripts and make or just recipes. */
export const reachedCalls = (tree: Tree, invocation: Invocation): ReachedCall[] => new Walk(tree).command(invocation);
