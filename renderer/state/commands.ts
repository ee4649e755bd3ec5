import { useEffect, useRef } from 'react';
import { matchKeybindingPress, parseKeybinding } from 'tinykeys';
import { create } from 'zustand';
import { toastError } from './toasts.ts';

/** An action. It is listed in the palette, and under `?` if it has keys. */
export interface Command {
  id: string;
  title: string;
  group: string;
  /** Such as `n`, `Shift+N`, `Mod+K` or `Alt+ArrowLeft`. `Mod` is Command on a Mac and Control elsewhere. */
  keys?: string;
  run(): unknown;
}

export const useCommandList = create<Command[]>(() => []);

/** Offers commands for as long as the component is mounted. They need not be memoised. */
export function useCommands(commands: Command[]): void {
  const latest = useRef(commands);
  latest.current = commands;
  const signature = commands.map(({ id, title }) => id + title).join();
  useEffect(() => {
    const offered = latest.current.map((command) => ({
      ...command,
      run: () => latest.current.find(({ id }) => id === command.id)?.run(),
    }));
    useCommandList.setState((list) => [...list, ...offered], true);
    return () => useCommandList.setState((list) => list.filter((command) => !offered.includes(command)), true);
  }, [signature]);
}

export async function runCommand(id: string): Promise<void> {
  try {
    await useCommandList
      .getState()
      .find((command) => command.id === id)
      ?.run();
  } catch (error) {
    toastError(error);
  }
}

function matches(event: KeyboardEvent, keys: string): boolean {
  // Which digits and signs need Shift depends on the keyboard's layout.
  const binding = /^[^a-z]$/i.test(keys) ? `[Shift]+${keys}` : keys.replace('Mod', () => '$mod');
  return parseKeybinding(binding).some((press) => matchKeybindingPress(event, press));
}

export function followKeys(): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing || document.querySelector('dialog[open], :popover-open')) return;
    const typing =
      event.target instanceof Element &&
      event.target.closest('input:not([type=checkbox], [type=radio]), textarea, select, .monaco-editor');
    const command = useCommandList
      .getState()
      .findLast(({ keys }) => keys && (!typing || /^(?:Mod|F\d)/.test(keys)) && matches(event, keys));
    if (!command) return;
    event.preventDefault();
    void runCommand(command.id);
  });
}
