import { dirname, join } from 'pathe';
import type { Invocation } from '#shared/transcript/shell.ts';
import { enterFolder } from '#shared/transcript/shell.ts';
import type { Tree } from './tree.ts';

const FILE_NAMES = { make: ['GNUmakefile', 'makefile', 'Makefile'], just: ['justfile', 'Justfile', '.justfile'] };

type Runner = keyof typeof FILE_NAMES;

export interface Recipe {
  file: string;
  line: number;
  needs: string[];
  /** Its commands, one a line, starting on the line after `line`. */
  body: string[];
}

interface Recipes {
  /** The Makefile or justfile. */
  file: string;
  byName: Map<string, Recipe>;
  /** Targets may exist that cannot be read from the text: pattern rules, variables, missing includes. */
  open: boolean;
}

export const runnerFiles = (runner: Runner): string[] => FILE_NAMES[runner];

const HEADING = {
  make: /^([^\s#=:][^#=:]*)::?(?![:=])([^#;=]*)/,
  just: /^(?:alias +)?@?([\w-]+)(?: [^:]*)?:(?!=)([^#]*)|^alias +([\w-]+) *:= *(\S+)/,
};

function readInto(recipes: Recipes, tree: Tree, runner: Runner, file: string, seen: Set<string>): void {
  const text = seen.has(file) ? '' : tree.read(file);
  seen.add(file);
  if (text === null) recipes.open = true;
  let recipe: Recipe | undefined;
  for (const [position, line] of (text ?? '').split('\n').entries()) {
    const included = /^(?:-?include|import\??|mod\??) +(.+)/.exec(line)?.[1];
    const heading = included ? null : HEADING[runner].exec(line);
    for (const name of included?.replace(/["']/g, '').split(/\s+/) ?? []) {
      readInto(recipes, tree, runner, join(dirname(file), name), seen);
    }
    if (!heading) {
      recipe?.body.push(/^\s/.test(line) ? line.replace(/^\s+[@+-]*/, '') : '');
      continue;
    }
    const names = (heading[1] ?? heading[3] ?? '').trim().split(/\s+/);
    recipe = { file, line: position + 1, needs: (heading[2] ?? heading[4] ?? '').match(/\S+/g) ?? [], body: [] };
    if (names.some((name) => name === '%' || name.includes('$'))) recipes.open = true;
    for (const name of names) if (!name.startsWith('.')) recipes.byName.set(name, recipe);
  }
}

export function readRecipes(tree: Tree, runner: Runner, folder: string): Recipes | null {
  const present = tree.list(folder);
  const name = FILE_NAMES[runner].find((candidate) => present.includes(candidate));
  if (!name) return null;
  const recipes: Recipes = { file: join(folder, name), byName: new Map(), open: false };
  readInto(recipes, tree, runner, recipes.file, new Set());
  return recipes;
}

/** Each line of a recipe runs in a shell of its own, so a `cd` ends with it, unless the recipe is a script. */
export function stepsOf({ body, line }: Recipe): { script: string; linesBefore: number }[] {
  const text = body.join('\n').replaceAll('$(MAKE)', 'make');
  const steps = text.matchAll(text.startsWith('#!') ? /.+/gs : /(?:\\\n|.)+/g);
  return [...steps].map((step) => ({
    script: step[0],
    linesBefore: line + text.slice(0, step.index).split('\n').length - 1,
  }));
}

export interface RecipeCall {
  runner: Runner;
  /** Null for the default one. */
  target: string | null;
  folder: string | null;
}

export function recipeCall({ words: [runner, ...rest], folder }: Invocation): RecipeCall | null {
  if (
    (runner !== 'make' && runner !== 'just') ||
    rest.some((word) => /^(?:-f|--(?:just)?file|-n$|--dry-run|--show|--list)/.test(word))
  )
    return null;
  const moved = rest.indexOf('-C');
  if (moved >= 0) folder = enterFolder(folder, rest.splice(moved, 2)[1]);
  const target = rest.find((word) => !/^-|=|^\d+$/.test(word)) ?? null;
  return target === null && rest.some((word) => /^--|^-[lnv]/.test(word)) ? null : { runner, target, folder };
}
