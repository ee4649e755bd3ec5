import type { Replacement } from '#shared/transcript/file-actions.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';
import { agrees, covers } from './agreement.ts';
import { type FileText, isWhole } from './file-text.ts';
import { replaced } from './revise.ts';
import { type Change, type DiskVersion, type HeldVersion, isText, type Use, type Version } from './versions.ts';

/** One conversation's copies of one file, and the changes that happened under them. */
export class Holder {
  readonly held: HeldVersion[] = [];
  readonly changes: Change[] = [];
  #basis: HeldVersion | null = null;
  #confirmed: Version | null = null;
  /** Whether Claude Code's own check before an edit still covers the whole copy: a partial read resets that check. */
  #guarded = false;
  #attempt: { use: Use; replacements: readonly Replacement[] } | null = null;

  get copy(): FileText | null {
    return this.held.at(-1)?.copy ?? null;
  }

  /** The change under the present copy. */
  get open(): Change | null {
    const last = this.changes.at(-1);
    return last && !last.until ? last : null;
  }

  /** A new copy that keeps what this one has so far: the branch that a rewind left behind. */
  fork(): Holder {
    const branch = new Holder();
    branch.held.push(...this.held);
    [branch.#basis, branch.#confirmed] = [this.#basis, this.#confirmed];
    return branch;
  }

  /**
   * Sets a version on disk against the copy. One whose text is unknown is a sign of a change.
   * `anew`: Claude Code says that the file has changed since it last took note of it.
   */
  witness(disk: DiskVersion, anew = false): void {
    const [latest, open] = [this.held.at(-1), this.open];
    if (!latest || !this.#basis || !this.#confirmed) return;
    const { content } = disk;
    const { copy } = latest;
    if (isText(content) && (!copy || agrees(copy, content))) {
      if (copy && covers(content, copy)) this.#confirm(disk, content);
      return;
    }
    const shown = content === 'unknown' ? null : disk;
    if (open && !(anew && (open.reminder || open.accepted))) open.shown ??= shown;
    else {
      const [basis, after] = [this.#basis, this.#confirmed];
      const unresolved = { reminder: null, accepted: null, until: null, reread: null };
      this.changes.push({ copy: latest, basis, after, by: disk, shown, ...unresolved, uses: [] });
    }
    this.#judgeAttempt();
  }

  /**
   * An edit that was refused unchecked, as Claude Code forgets its reads at a compaction. It relied on an old copy if
   * that holds the text to replace and the file, at the next sight of it, does not.
   */
  attempt(use: Use, replacements: readonly Replacement[]): void {
    this.#attempt = this.copy && replaced(this.copy, replacements) ? { use, replacements } : null;
    this.#judgeAttempt();
  }

  #judgeAttempt(): void {
    const [attempt, { open }] = [this.#attempt, this];
    const present = open?.shown?.content;
    if (!attempt || !open || !isText(present)) return;
    this.#attempt = null;
    // Between turns, the change can have come after the edit.
    const { by } = open;
    const { turn, time } = attempt.use.event;
    const certain = by.event?.turn === turn || (by.time ?? 0) <= (time ?? 0);
    if (certain && isWhole(present) && !replaced(present, attempt.replacements)) open.uses.push(attempt.use);
  }

  #confirm(disk: DiskVersion, text: FileText): void {
    const { open } = this;
    if (open?.shown) open.until = disk;
    // The file was only touched, or changed outside the lines that the model had.
    else if (open && (isWhole(text) || open.uses.length === 0)) this.changes.pop();
    if (!this.open) this.#confirmed = disk;
  }

  /** A read, an attachment or a write. */
  receive(version: HeldVersion): void {
    this.#attempt = null;
    for (const change of this.changes.toReversed()) {
      if (change.reread) break;
      change.reread = version;
      change.until ??= version;
    }
    const { content, copy } = version;
    const complete = !isText(content) || !copy || covers(content, copy);
    if (complete) [this.#basis, this.#confirmed] = [version, version];
    this.#guarded = complete && version.origin !== 'shell';
    this.held.push(version);
  }

  remind(version: HeldVersion, showsAll: boolean): void {
    const { open } = this;
    if (open) {
      open.reminder ??= version;
      if (showsAll) open.until = version;
    }
    if (open || !this.#confirmed) this.#confirmed = version;
    this.#basis ??= version;
    this.held.push(version);
  }

  /** An edit that went through. `unchallenged` is its call, where Claude Code saw nothing stale about it. */
  edit(version: HeldVersion, unchallenged: HistoryEvent | null): void {
    const { open } = this;
    if (open) open.accepted ??= unchallenged;
    else if (this.#guarded || !this.#basis) this.#confirmed = version;
    this.#basis ??= version;
    this.held.push(version);
  }
}
