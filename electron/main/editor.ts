import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { basename, isAbsolute } from 'node:path';
import { shell } from 'electron';
import which from 'which';
import { UserError } from '#shared/user-error.ts';

const windowedEditors = [
  'code',
  'cursor',
  'codium',
  'zed',
  'subl',
  'idea',
  'gvim',
  'gnome-text-editor',
  'gedit',
  'kate',
];

const systemEditors: Partial<Record<NodeJS.Platform, string[]>> = { darwin: ['open', '-t'], win32: ['notepad.exe'] };

async function checkLocal(path: string): Promise<void> {
  if (!isAbsolute(path) || /^[\\/]{2}/.test(path)) throw new UserError(`${path} is not a path on this machine.`);
  await stat(path).catch(() => {
    throw new UserError(`${path} is not on the disk.`);
  });
}

/** `VISUAL`, else `EDITOR` if it needs no terminal, else a well-known editor, else the system's. */
function findEditor(): string[] | undefined {
  const { VISUAL = '', EDITOR = '' } = process.env;
  const chosen = [VISUAL, EDITOR].map((command) => command.split(' ')[0] ?? '');
  const candidates = [...chosen.filter((command) => windowedEditors.includes(basename(command))), ...windowedEditors];
  // A Windows .cmd shim needs a shell, which would interpret the path.
  const found = candidates.map((name) => which.sync(name, { nothrow: true, pathExt: '.EXE' })).find(Boolean);
  return found ? [found] : systemEditors[process.platform];
}

export async function reveal(path: string): Promise<void> {
  await checkLocal(path);
  shell.showItemInFolder(path);
}

/** Not `shell.openPath`: a transcript chooses the path, and the system would run a script or a shortcut. */
export async function openInEditor(path: string): Promise<void> {
  await checkLocal(path);
  const [command, ...args] = findEditor() ?? [];
  if (!command) throw new UserError(`No editor was found. Put one of these on PATH: ${windowedEditors.join(', ')}.`);
  const editor = spawn(command, [...args, path], { detached: true, stdio: 'ignore' });
  editor.unref();
  await once(editor, 'spawn');
}
