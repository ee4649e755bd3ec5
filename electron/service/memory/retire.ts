import { hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import type { DiskNote, NoteFolder } from '#electron/workspace/memory-folders.ts';
import { decodeText } from '#electron/workspace/read-file.ts';
import { findRepository } from '#electron/workspace/repository.ts';
import { type RunningSession, runningSessions } from '#electron/workspace/running-sessions.ts';
import { conditionalWording } from '#shared/memory/conditional-wording.ts';
import { contentLines } from '#shared/memory/markdown.ts';
import { phrasePattern } from '#shared/memory/phrase.ts';
import {
  headline,
  indexEdits,
  type LineEdits,
  noteEdits,
  regressionQuery,
  statementEdits,
} from '#shared/memory/retirement.ts';
import { INDEX_NAME, type Problem, type Retirement, type RetirementPlan } from '#shared/memory/types.ts';
import { pathBelow } from '#shared/transcript/paths.ts';
import { UserError } from '#shared/user-error.ts';
import { editLines, revertLines } from './line-edits.ts';
import type { Repository } from './repository.ts';
import { RETIREMENTS, retirementsOf, type SavedRetirement, savedRetirements, withoutFiles } from './retirements.ts';

interface RetireRequest {
  note: string;
  line?: number;
  replacement?: string;
}

interface Draft {
  folder: NoteFolder;
  note: DiskNote;
  oldText: string;
  /** The lines that go, in the note and the index. */
  oldLines: string[];
  problems: Problem[];
  changes: { note: DiskNote; after: Buffer | null }[];
}

const RECENT_MS = 10 * 60_000;

function mayWrite(repository: Repository, folder: NoteFolder, { cwd, session, alive }: RunningSession): boolean {
  const local = cwd === null ? null : repository.workspace.locate(cwd);
  const own = repository.sessions.find(({ id }) => id === session);
  // The process of a mapped session is on another machine or in a container, where we cannot see it.
  if (!alive) return local !== cwd && Date.now() - (own?.ended ?? 0) < RECENT_MS;
  if (own || cwd === null || folder.kind === 'setting') return true;
  const main = local && findRepository(local)?.main;
  return repository.checkouts().some((checkout) => {
    const top = checkout.locate('.');
    return pathBelow(checkout.path, cwd) !== null || (main && top && main === findRepository(top)?.main);
  });
}

function refusal(repository: Repository, folder: NoteFolder): string | null {
  const roots = repository.root === null ? repository.context.roots() : [repository.root];
  const writer = roots.flatMap(runningSessions).find((running) => mayWrite(repository, folder, running));
  if (!writer) return null;
  const where = writer.cwd === null ? '' : ` in ${writer.cwd}`;
  return `Claude Code is running${where} (process ${writer.pid}) and may write to this memory. Exit it first.`;
}

const edited = (note: DiskNote, edits: LineEdits): Draft['changes'] =>
  edits.size > 0 ? [{ note, after: editLines(note.bytes, edits) }] : [];

function draft(repository: Repository, { note: reference, line, replacement }: RetireRequest): Draft {
  const { folder, name, current: note } = repository.note(reference);
  if (!note) throw new UserError(`${name} is no longer in the memory folder.`);
  const problems = repository
    .problems()
    .filter(({ kind, note: path }) => kind === 'stale-memory' && path === note.path);
  if (name === INDEX_NAME) {
    const statement = contentLines(note.text).find(({ number, text }) => number === line && text.trim())?.text;
    if (line === undefined || statement === undefined) {
      throw new UserError(
        `${INDEX_NAME} is retired one line at a time: give the number of a line that says something.`,
      );
    }
    const own = problems.filter(({ says }) => says.some((citation) => citation.line === line));
    const changes = edited(note, statementEdits(line, statement, replacement));
    return { folder, note, oldText: statement, oldLines: [statement], problems: own, changes };
  }
  if (line !== undefined) throw new UserError(`A line can be given only for ${INDEX_NAME}; ${name} is retired whole.`);
  if (folder.unreadable().includes(INDEX_NAME)) {
    throw new UserError(`${INDEX_NAME} cannot be read as UTF-8 text, so its line for ${name} cannot be taken out.`);
  }
  const index = repository.noteIn(folder, INDEX_NAME).current;
  const edits = indexEdits(index?.text ?? '', name, replacement && headline(replacement, note.text));
  const gone = [
    ...contentLines(index?.text ?? '').filter(({ number }) => edits.has(number)),
    ...contentLines(note.text),
  ];
  const body = replacement
    ? edited(
        note,
        noteEdits(
          note.text,
          replacement,
          problems.flatMap(({ says }) => says),
        ),
      )
    : [{ note, after: null }];
  const oldLines = gone.map(({ text }) => text).filter((text) => text.length > 15 && !text.startsWith('#'));
  return {
    folder,
    note,
    oldText: note.text,
    oldLines,
    problems,
    changes: [...(index ? edited(index, edits) : []), ...body],
  };
}

const tokenOf = ({ changes }: Draft): string =>
  hash('sha256', Buffer.concat(changes.flatMap(({ note, after }) => [note.bytes, after ?? Buffer.alloc(0)])));

export function planRetirement(repository: Repository, request: RetireRequest): RetirementPlan {
  const planned = draft(repository, request);
  return {
    changes: planned.changes.map(({ note, after }) => ({
      path: note.path,
      before: decodeText(note.bytes),
      after: after && decodeText(after),
    })),
    token: tokenOf(planned),
    refusal: refusal(repository, planned.folder),
    suggestion: conditionalWording(planned.oldText, planned.problems),
  };
}

function put(file: string, bytes: Buffer | null): void {
  if (bytes === null) rmSync(file, { force: true });
  else {
    mkdirSync(dirname(file), { recursive: true });
    writeFileAtomic.sync(file, bytes);
  }
}

const bytesOf = (file: string): Buffer | null => (existsSync(file) ? readFileSync(file) : null);

/** All of the files change, or none. */
function write({ context }: Repository, files: { file: string; bytes: Buffer | null }[]): void {
  const written: typeof files = [];
  try {
    for (const { file, bytes } of files) {
      const before = bytesOf(file);
      put(file, bytes);
      written.push({ file, bytes: before });
    }
  } catch (error) {
    for (const { file, bytes } of written) put(file, bytes);
    throw new UserError(`Nothing was changed: ${(error as Error).message}`);
  }
  for (const { file, bytes } of files) context.observations.record(file, bytes, bytes && statSync(file).mtimeMs);
}

export function retire(repository: Repository, request: RetireRequest, token: string): Retirement {
  const planned = draft(repository, request);
  const refused = refusal(repository, planned.folder);
  if (refused) throw new UserError(refused);
  if (token !== tokenOf(planned)) throw new UserError('The memory has changed since it was shown. Look at it again.');
  const { folder, note, oldText, oldLines, problems, changes } = planned;
  const time = Date.now();
  const query = regressionQuery(oldText, oldLines, problems, time);
  const isGone = (phrase: string): boolean => !phrasePattern(phrase).test(request.replacement ?? '');
  const saved: SavedRetirement = {
    id: randomUUID().slice(0, 8),
    note: note.path,
    time,
    replacement: request.replacement ?? null,
    oldText,
    query: { ...query, oldText: query.oldText.filter(isGone) },
    files: changes.map(({ note: { path, file, bytes }, after }) => ({
      path,
      file,
      before: bytes.toString('base64'),
      after: after?.toString('base64') ?? null,
    })),
    undone: null,
  };
  // The old text is safe in the archive before any file is touched.
  const documents = repository.context.documents<SavedRetirement>(RETIREMENTS);
  repository.observe(folder);
  documents.put(saved.id, saved);
  try {
    write(
      repository,
      changes.map(({ note: { file }, after }) => ({ file, bytes: after })),
    );
  } catch (error) {
    documents.delete(saved.id);
    throw error;
  }
  return withoutFiles(saved);
}

export function undo(repository: Repository, id: string): void {
  const saved = savedRetirements(repository).find((retirement) => retirement.id === id && retirement.undone === null);
  if (!saved) throw new UserError(`There is no retirement ${id} to undo in ${repository.path}.`);
  const later = retirementsOf(repository).find(({ note, time }) => note === saved.note && time > saved.time);
  if (later && basename(saved.note) !== INDEX_NAME) {
    throw new UserError(`${basename(saved.note)} has been retired again since. Undo that first: it is ${later.id}.`);
  }
  const refused = refusal(repository, repository.note(saved.note).folder);
  if (refused) throw new UserError(refused);
  const restored = saved.files.map(({ file, before: was, after: became }) => {
    const [before, now] = [Buffer.from(was, 'base64'), bytesOf(file)];
    const after = Buffer.from(became ?? '', 'base64');
    if (now === null || now.equals(before) || (became !== null && now.equals(after))) return { file, bytes: before };
    if (basename(file) === INDEX_NAME) return { file, bytes: revertLines(before, after, now) };
    throw new UserError(
      `${basename(file)} has been written since, so nothing was changed. Its history has the old text.`,
    );
  });
  const undone = Date.now();
  write(repository, restored);
  repository.context.documents<SavedRetirement>(RETIREMENTS).put(id, { ...saved, undone });
}
