import { extname, join } from 'pathe';
import { type Invocation, invocations, isShell } from '#shared/transcript/shell.ts';
import { type ManagerCall, managerCall } from './managers.ts';
import { type Recipe, readRecipes, recipeCall } from './recipes.ts';
import type { Tree } from './tree.ts';
import type { Citation } from './types.ts';

export interface ReachedCall extends ManagerCall {
  /** The lines of wrapper scripts and recipes that lead to it, outermost first. */
  via: Citation[];
}

/** The script file that a command starts, as it is written. */
export function scriptStarted({ words: [program = '', ...rest] }: Invocation): string | null {
  if (isShell(program) || program === 'source' || program === '.') {
    return rest.find((word) => !word.startsWith('-')) ?? null;
  }
  return program.includes('/') ? program : null;
}

/** Wrappers commonly move to the top of the repository, or name a neighbour, through a variable. */
const withoutSelfReference = (script: string, file: string): string =>
  script
    .replace(/^\s*cd .*(?:dirname|show-toplevel|ROOT).*$/gim, '')
    .replace(/\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)/g, () => `./${join(file, '..')}`);

const isShellScript = (file: string, text: string): boolean =>
  text.startsWith('#!') ? /^#!.*sh\b/.test(text) : ['', '.sh', '.bash'].includes(extname(file));

class Walk {
  readonly #tree: Tree;
  readonly #seen = new Set<string>();

  constructor(tree: Tree) {
    this.#tree = tree;
  }

  command(invocation: Invocation): ReachedCall[] {
    const direct = managerCall(invocation);
    if (direct) return [{ ...direct, via: [] }];
    const recipe = recipeCall(invocation);
    if (recipe?.folder) {
      const byName = readRecipes(this.#tree, recipe.runner, recipe.folder)?.byName ?? new Map<string, Recipe>();
      return this.#recipe(byName, recipe.target ?? byName.keys().next().value ?? '', recipe.folder);
    }
    const script = scriptStarted(invocation);
    if (script === null || invocation.folder === null) return [];
    const file = join(invocation.folder, script);
    const text = this.#isNew(file) ? this.#tree.read(file) : null;
    if (text === null || !isShellScript(file, text)) return [];
    return this.#script(withoutSelfReference(text, file), file, 0, invocation.folder);
  }

  #isNew(key: string): boolean {
    return !this.#seen.has(key) && Boolean(this.#seen.add(key));
  }

  #recipe(byName: Map<string, Recipe>, name: string, folder: string): ReachedCall[] {
    const recipe = byName.get(name);
    if (!recipe || !this.#isNew(`${recipe.file}:${name}`)) return [];
    return [
      ...recipe.needs.flatMap((need) => this.#recipe(byName, need, folder)),
      ...this.#script(recipe.body.join('\n').replaceAll('$(MAKE)', 'make'), recipe.file, recipe.line, folder),
    ];
  }

  #script(text: string, file: string, linesBefore: number, folder: string): ReachedCall[] {
    return invocations(text, folder).flatMap((inner) => {
      const step = { path: join(this.#tree.path, file), line: linesBefore + inner.line, text: inner.words.join(' ') };
      return this.command(inner).map((call) => ({ ...call, via: [step, ...call.via] }));
    });
  }
}

/** The package managers that a command runs, itself or through the repository's scripts and make or just recipes. */
export const reachedCalls = (tree: Tree, invocation: Invocation): ReachedCall[] => new Walk(tree).command(invocation);
