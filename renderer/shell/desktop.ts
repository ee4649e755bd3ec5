import { desktop } from '#renderer/platform/index.ts';
import { type Command, runCommand, useCommandList } from '#renderer/state/commands.ts';
import { toast, toastError } from '#renderer/state/toasts.ts';
import { type MenuItem, menuNames } from '#shared/desktop.ts';
import { importPath, openSession } from './actions.tsx';

/** A command whose group is named after a menu appears in it. */
function menuItems({ id, title, group, keys }: Command): MenuItem[] {
  const menu = menuNames.find((name) => name === group);
  const accelerator = keys?.replace('Mod', 'CmdOrCtrl').replace('Arrow', '');
  return menu ? [{ id, title, menu, accelerator, group: id.split('.')[0] }] : [];
}

function followDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    const { native } = desktop;
    if (native) for (const file of files) importPath(native.pathOfFile(file)).catch(toastError);
    else
      toast('A browser hides where a dropped file lives.', {
        action: { label: 'Open by path', run: () => runCommand('open.transcript') },
      });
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
