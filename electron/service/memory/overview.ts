import type { ServiceContext } from '#electron/service/types.ts';
import { toolchainConflicts } from '#shared/memory/health.ts';
import { noteFields } from '#shared/memory/note.ts';
import { regressionQuery } from '#shared/memory/retirement.ts';
import { basisState, REVIEWS, type SavedReview } from '#shared/memory/review.ts';
import { toolchainAt } from '#shared/memory/toolchain.ts';
import { isInside } from '#shared/memory/tree.ts';
import {
  INDEX_NAME,
  type MemoryOverview,
  type NoteSummary,
  type Problem,
  type RegressionQuery,
  type Retirement,
  type Review,
} from '#shared/memory/types.ts';
import { UserError } from '#shared/user-error.ts';
import type { NoteRef, Repository } from './repository.ts';
import { retirementsOf } from './retirements.ts';

function summarise(
  context: ServiceContext,
  { name, path, current }: NoteRef,
  retirements: readonly Retirement[],
): NoteSummary {
  const retirement = retirements.find(({ note }) => note === path);
  const { type, description } = noteFields(current?.text ?? retirement?.oldText ?? '');
  const saved = context.documents<SavedReview>(REVIEWS).get(path);
  return {
    path,
    name,
    isIndex: name === INDEX_NAME,
    state: current ? 'present' : retirement ? 'retired' : 'deleted',
    type,
    description,
    modified: current?.modified ?? null,
    review: saved ?? null,
  };
}

const queryFor = (problem: Problem): RegressionQuery | undefined =>
  problem.managers && regressionQuery(problem.says.map(({ text }) => text).join('\n'), [], [problem], null);

function problemsOf(repository: Repository): MemoryOverview['problems'] {
  const found = repository
    .checkouts()
    .flatMap((checkout) =>
      [...repository.problems(checkout), ...toolchainConflicts(checkout)]
        .filter(
          ({ note }) =>
            checkout === repository.current ||
            note === null ||
            repository.folders().some(({ path }) => note.startsWith(path)),
        )
        .map((problem) => ({ ...problem, checkouts: [checkout.path], query: queryFor(problem) })),
    );
  return [...Map.groupBy(found, ({ id }) => id).values()]
    .flatMap((same) =>
      same.slice(0, 1).map((first) => ({ ...first, checkouts: same.flatMap(({ checkouts }) => checkouts) })),
    )
    .sort((a, b) => Number(b.severity === 'warning') - Number(a.severity === 'warning'));
}

export function overview(repository: Repository): MemoryOverview {
  const retirements = retirementsOf(repository);
  return {
    repository: repository.path,
    checkouts: repository.checkouts().map((checkout) => ({
      path: checkout.path,
      available: checkout.has('.'),
      managers: (['node', 'python'] as const).flatMap((family) => toolchainAt(checkout, '.', family).manager ?? []),
      current: checkout === repository.current,
    })),
    folders: repository.folders().map((folder) => ({
      path: folder.path,
      kind: folder.kind,
      notes: repository
        .names(folder)
        .map((name) => summarise(repository.context, repository.noteIn(folder, name), retirements)),
    })),
    problems: problemsOf(repository),
    retirements,
  };
}

export function saveReview(repository: Repository, { path }: NoteRef, review: Review | null): void {
  const reviews = repository.context.documents<SavedReview>(REVIEWS);
  if (review === null) {
    reviews.delete(path);
    return;
  }
  const checkout = repository.current;
  const states = review.basis.map((entry) => (isInside(entry) ? basisState(checkout, entry) : null));
  const missing = review.basis.find((_, at) => states[at] === null);
  if (missing) throw new UserError(`The basis ${missing} is not in ${checkout.path}. Give a path relative to it.`);
  reviews.put(path, { ...review, states, reviewed: Date.now(), checkout: checkout.path });
}
