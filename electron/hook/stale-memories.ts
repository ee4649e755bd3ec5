import { checkoutOf, DiskTree } from '#electron/workspace/disk-tree.ts';
import { type DiskNote, memorySettings, noteFolders, slugsFor } from '#electron/workspace/memory-folders.ts';
import { memoryProblems } from '#electron/workspace/memory-health.ts';
import { noteFields } from '#shared/memory/note.ts';
import { REVIEWS, type SavedReview } from '#shared/memory/review.ts';
import { claudeFolder } from './claude-folder.ts';
import type { HookCall } from './hook.ts';
import { savedDocuments } from './saved.ts';

const HEADING = 'Afterimage: these memories are out of date. Trust the repository over them, and tell the user.';

/** Whether the session that a note names as its origin ran in another project. */
function wasWrittenElsewhere(root: string, slugs: readonly string[], { text }: DiskNote): boolean {
  const { originSession } = noteFields(text);
  const tree = DiskTree.local(root);
  const others = originSession === null ? [] : tree.list('projects').filter((slug) => !slugs.includes(slug));
  return others.some((slug) => tree.has(`projects/${slug}/${originSession}.jsonl`));
}

export function staleMemories(call: HookCall): string | null {
  const { root, slug } = claudeFolder(call);
  const checkout = new DiskTree(call.workspace, checkoutOf(call.workspace, call.cwd));
  const autoMemoryOn = memorySettings(root, checkout).enabled && process.env.CLAUDE_CODE_DISABLE_AUTO_MEMORY !== '1';
  const slugs = [...slugsFor(checkout), ...(slug ? [slug] : [])];
  const reviews = savedDocuments(call)<SavedReview>(REVIEWS);
  const lines = noteFolders(root, checkout, { slugs })
    .filter(({ kind }) => autoMemoryOn || kind === 'project')
    .flatMap((folder) =>
      memoryProblems(folder, checkout, { root, reviews, isForeign: (note) => wasWrittenElsewhere(root, slugs, note) }),
    )
    .filter(({ kind, severity }) => (kind === 'stale-memory' || kind === 'needs-review') && severity === 'warning')
    .map(({ title, note }) => `- ${title} (${note})`);
  return lines.length > 0 ? [HEADING, ...lines].join('\n') : null;
}
