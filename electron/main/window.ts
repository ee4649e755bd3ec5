import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme, type Rectangle, screen } from 'electron';
import { attempt, packageFolder } from '#bin/runtimes.js';
import { showContextMenu } from './menu.ts';
import { pageUrl } from './security.ts';

interface WindowState {
  bounds?: Rectangle;
  maximized?: boolean;
  theme?: typeof nativeTheme.themeSource;
}

const stateFile = (): string => join(app.getPath('userData'), 'window.json');

function rememberedState(): WindowState {
  return attempt(() => JSON.parse(readFileSync(stateFile(), 'utf8'))) ?? {};
}

function remember(window: BrowserWindow): void {
  const state = { bounds: window.getNormalBounds(), maximized: window.isMaximized(), theme: nativeTheme.themeSource };
  try {
    writeFileSync(stateFile(), JSON.stringify(state));
  } catch (error) {
    console.error(`afterimage: the window's place was not saved: ${(error as Error).message}`);
  }
}

/** The remembered place, moved onto a display that still exists. */
function placeOnScreen(bounds: Rectangle | undefined): Partial<Rectangle> {
  const area = (bounds ? screen.getDisplayMatching(bounds) : screen.getPrimaryDisplay()).workArea;
  const width = Math.min(bounds?.width ?? 1440, area.width);
  const height = Math.min(bounds?.height ?? 900, area.height);
  if (!bounds) return { width, height };
  const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
  const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
  return { x, y, width, height };
}

export function createWindow(): BrowserWindow {
  const { bounds, maximized, theme = 'system' } = rememberedState();
  nativeTheme.themeSource = theme;
  const window = new BrowserWindow({
    ...placeOnScreen(bounds),
    minWidth: 800,
    minHeight: 500,
    title: 'Afterimage',
    icon: join(packageFolder, 'resources/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#15171c' : '#ffffff',
    webPreferences: {
      preload: join(packageFolder, 'out/preload/preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => remember(window));
  window.webContents.on('context-menu', (_event, target) => showContextMenu(target));
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // The address holds the view, the playhead and the selection, so nothing is lost.
    if (reason === 'crashed' || reason === 'oom' || reason === 'killed')
      setTimeout(() => window.isDestroyed() || window.reload(), 500);
  });
  void window.loadURL(pageUrl);
  return window;
}
