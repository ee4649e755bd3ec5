import { create } from 'zustand';
import { desktop } from '#renderer/platform/index.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import type { Category } from '#shared/context/types.ts';

const systemDark = matchMedia('(prefers-color-scheme: dark)');

/** The theme in force. A canvas redraws when it changes. */
export const useTheme = create<'light' | 'dark'>(() => 'light');

/** The value of a token such as `--accent`, for a canvas. A colour that the build shortened has its six digits back. */
export const readToken = (name: string): string =>
  getComputedStyle(document.documentElement)
    .getPropertyValue(name)
    .replace(/^#(\w)(\w)(\w)$/, '#$1$1$2$2$3$3');

export const categoryColour = (category: Category): string => `var(--category-${category})`;

export function followTheme(): void {
  const apply = (): void => {
    const { theme } = usePreferences.getState();
    const resolved = theme === 'system' ? (systemDark.matches ? 'dark' : 'light') : theme;
    document.documentElement.dataset.theme = resolved;
    desktop.native?.setTheme(theme);
    useTheme.setState(resolved, true);
  };
  apply();
  systemDark.addEventListener('change', apply);
  usePreferences.subscribe(apply);
}
