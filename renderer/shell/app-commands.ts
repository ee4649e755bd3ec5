import { desktop } from '#renderer/platform/index.ts';
import type { Command } from '#renderer/state/commands.ts';
import { go } from '#renderer/state/navigation.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { themes } from '#shared/desktop.ts';
import { chooseAndImport, moveArchive, openDemo } from './actions.tsx';

export type Overlay = 'palette' | 'keys' | null;

/** Alt with an arrow moves by words on a Mac. */
const [BACK, FORWARD] = desktop.platform === 'mac' ? ['Mod+[', 'Mod+]'] : ['Alt+ArrowLeft', 'Alt+ArrowRight'];

/** The regions that F6 steps through, each with the part that takes the focus. */
function focusNextPane(): void {
  const panes = [...document.querySelectorAll('[data-pane]')];
  const next = panes[(panes.findIndex((pane) => pane.contains(document.activeElement)) + 1) % panes.length];
  (
    next?.querySelector<HTMLElement>('[role=grid]') ??
    next?.querySelector<HTMLElement>('button:not([tabindex]), [tabindex="0"]')
  )?.focus();
}

/** What can be done on any screen. */
export const appCommands = (show: (overlay: Overlay) => void): Command[] => [
  { id: 'screen.palette', title: 'Search or run a command', group: 'Go', keys: 'Mod+K', run: () => show('palette') },
  {
    id: 'screen.search',
    title: 'Search all sessions',
    group: 'Go',
    keys: 'Mod+Shift+F',
    run: () => go({ screen: 'search' }),
  },
  {
    id: 'screen.home',
    title: 'Findings across sessions',
    group: 'Go',
    keys: 'Mod+Shift+H',
    run: () => go({ screen: 'home' }),
  },
  { id: 'history.back', title: 'Back', group: 'Go', keys: BACK, run: () => history.back() },
  { id: 'history.forward', title: 'Forward', group: 'Go', keys: FORWARD, run: () => history.forward() },
  { id: 'focus.next', title: 'Focus the next pane', group: 'Go', keys: 'F6', run: focusNextPane },
  {
    id: 'open.transcript',
    title: 'Open a transcript…',
    group: 'File',
    keys: 'Mod+O',
    run: () => chooseAndImport('transcript'),
  },
  {
    id: 'open.folder',
    title: 'Open a folder of transcripts…',
    group: 'File',
    keys: 'Mod+Shift+O',
    run: () => chooseAndImport('folder'),
  },
  { id: 'open.demo', title: 'Open the demo', group: 'File', run: openDemo },
  { id: 'settings.move', title: 'Move the archive…', group: 'File', run: moveArchive },
  { id: 'settings.open', title: 'Settings', group: 'File', keys: 'Mod+,', run: () => go({ screen: 'settings' }) },
  {
    id: 'pane.sidebar',
    title: 'Show or hide the sidebar',
    group: 'View',
    keys: 'Mod+B',
    run: () => usePreferences.setState(({ sidebar }) => ({ sidebar: !sidebar })),
  },
  ...themes.map((theme) => ({
    id: `theme.${theme}`,
    title: `Use the ${theme} theme`,
    group: 'View',
    run: () => usePreferences.setState({ theme }),
  })),
  { id: 'help.keys', title: 'Keyboard shortcuts', group: 'Help', keys: '?', run: () => show('keys') },
];
