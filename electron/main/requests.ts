import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { app, type BrowserWindow, dialog, nativeTheme, type OpenDialogOptions } from 'electron';
import { z } from 'zod';
import { type DesktopRequest, menuNames, themes } from '#shared/desktop.ts';
import { openInEditor, reveal } from './editor.ts';
import { setMenu } from './menu.ts';
import { renderPdf } from './pdf.ts';

type Handler = (window: BrowserWindow, argument: unknown) => unknown;

const menuItem = z.object({
  id: z.string(),
  title: z.string(),
  menu: z.enum(menuNames),
  accelerator: z.string().optional(),
  group: z.string().optional(),
  enabled: z.boolean().optional(),
});

async function choose(window: BrowserWindow, options: OpenDialogOptions): Promise<string | null> {
  return (await dialog.showOpenDialog(window, options)).filePaths[0] ?? null;
}

/** Writes only where the user says. */
async function save(window: BrowserWindow, name: string, make: () => Promise<string | Buffer>): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: join(app.getPath('downloads'), basename(name)),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return null;
  await writeFile(filePath, await make());
  return filePath;
}

/** The page's requests that carry an argument or open a dialog. Each validates what it is given. */
export const requests: Record<Exclude<DesktopRequest, 'connect' | 'takeOpenRequests'>, Handler> = {
  chooseFolder: (window) => choose(window, { properties: ['openDirectory', 'showHiddenFiles'] }),
  chooseTranscript: (window) =>
    choose(window, {
      properties: ['openFile', 'showHiddenFiles'],
      filters: [{ name: 'Claude Code transcripts', extensions: ['jsonl'] }],
    }),
  saveFile(window, argument) {
    const { name, content } = z.object({ name: z.string(), content: z.string() }).parse(argument);
    return save(window, name, async () => content);
  },
  savePdf(window, argument) {
    const { name, html } = z.object({ name: z.string(), html: z.string() }).parse(argument);
    return save(window, name, () => renderPdf(html));
  },
  openInEditor: (_window, path) => openInEditor(z.string().parse(path)),
  reveal: (_window, path) => reveal(z.string().parse(path)),
  setTheme(_window, theme) {
    nativeTheme.themeSource = z.enum(themes).parse(theme);
  },
  setMenu: (window, items) => setMenu(z.array(menuItem).parse(items), (id) => window.webContents.send('command', id)),
};
