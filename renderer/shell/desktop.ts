import { desktop } from '#renderer/platform/index.ts';
import { type Command, runCommand, useCommandList } from '#renderer/state/commands.ts';
import { toastError } from '#renderer/state/toasts.ts';
import { type MenuItem, menuNames } from '#shared/desktop.ts';
import { importDropped, importPath, openSession } from './actions.tsx';

/** A command whose group is named after a menu appears in it. */
function menuItems({ id, title, group, keys }: Command): MenuItem[] {
  const menu = menuNames.find((name) => name === group);
  const accelerator = keys?.replace('Mod', 'CmdOrCtrl').replace('Arrow', '');
  return menu ? [{ id, title, menu, accelerator, group: id.split('.')[0] }] : [];
}

function followDrops(): void {
  const showTarget = (shown: boolean): boolean => document.body.toggleAttribute('data-dropping', shown);
  addEventListener('dragover', (event) => {
    if (showTarget(event.dataTransfer?.types.includes('Files') ?? false)) event.preventDefault();
  });
  addEventListener('dragleave', ({ relatedTarget }) => relatedTarget ?? showTarget(false));
  addEventListener('drop', (event) => {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    importDropped(event.dataTransfer).catch(toastError);
  });
}

/** Connects the native menu, dropped files and what the command line asks to open. */
export function followDesktop(): void {
  followDrops();
  const { native } = desktop;
  if (!native) return;
  useCommandList.subscribe((commands) => native.setMenu(commands.flatMap(menuItems)));
  // A browser gives the mouse's back and forward buttons their meaning itself.
  addEventListener('mouseup', (event) => {
    if (event.button < 3) return;
    event.preventDefault();
    history.go(event.button === 3 ? -1 : 1);
  });
  native.onCommand(runCommand);
  native.onOpen((request) => {
    (request.kind === 'import' ? importPath(request.path) : openSession(request.reference)).catch(toastError);
  });
}
