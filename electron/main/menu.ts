import { isDeepStrictEqual } from 'node:util';
import { type ContextMenuParams, Menu, type MenuItemConstructorOptions } from 'electron';
import { type MenuItem, menuNames } from '#shared/desktop.ts';

type Entry = MenuItemConstructorOptions;

const isMac = process.platform === 'darwin';

const roles = (...names: Entry['role'][]): Entry[] => names.map((role) => ({ role }));

/** The system's own entries, in groups, which follow the page's commands. */
const systemGroups: Partial<Record<MenuItem['menu'], Entry[][]>> = {
  File: [roles(isMac ? 'close' : 'quit')],
  Edit: [roles('undo', 'redo'), roles('cut', 'copy', 'paste', 'selectAll')],
  View: [roles('resetZoom', 'zoomIn', 'zoomOut'), roles('togglefullscreen', 'toggleDevTools')],
  Help: isMac ? [] : [roles('about')],
};

function commandEntry({ id, title, accelerator, enabled = true }: MenuItem, run: (id: string) => void): Entry {
  return {
    id,
    label: title.replaceAll('&', '&&'),
    enabled,
    // macOS registers every accelerator it shows, and a bare key would be taken from text fields.
    accelerator: isMac && !/Cmd|Command/.test(accelerator ?? '') ? undefined : accelerator,
    registerAccelerator: false,
    click: () => run(id),
  };
}

export function showContextMenu({ isEditable, selectionText }: ContextMenuParams): void {
  if (isEditable) Menu.buildFromTemplate(roles('cut', 'copy', 'paste', 'selectAll')).popup();
  else if (selectionText) Menu.buildFromTemplate(roles('copy')).popup();
}

let shown: MenuItem[] | undefined;

/** Builds the native menus from the page's commands, so that menus, palette and keys cannot drift apart. */
export function setMenu(items: MenuItem[], run: (id: string) => void): void {
  // Replacing the menu would close it under the user's pointer.
  if (isDeepStrictEqual(items, shown)) return;
  shown = items;
  const menus = menuNames.flatMap((name): Entry[] => {
    const commands = Map.groupBy(
      items.filter(({ menu }) => menu === name),
      ({ group }) => group,
    );
    const own = [...commands.values()].map((group) => group.map((item) => commandEntry(item, run)));
    const groups = [...own, ...(systemGroups[name] ?? [])];
    const submenu = groups.flatMap((group): Entry[] => [{ type: 'separator' }, ...group]).slice(1);
    return submenu.length > 0 ? [{ label: `&${name}`, submenu, ...(name === 'Help' && { role: 'help' }) }] : [];
  });
  const template = isMac ? [...roles('appMenu'), ...menus.toSpliced(-1, 0, ...roles('windowMenu'))] : menus;
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
