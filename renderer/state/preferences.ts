import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { themes } from '#shared/desktop.ts';

interface Preferences {
  theme: (typeof themes)[number];
  sidebar: boolean;
  overview: boolean;
  inspector: boolean;
  /** Percentages, so that a smaller window keeps room for the view. */
  sidebarShare: number;
  inspectorShare: number;
  foldedProjects: string[];
}

/** How the window was left. */
export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      theme: 'system',
      sidebar: true,
      overview: true,
      inspector: true,
      sidebarShare: Math.min(19, (280 / innerWidth) * 100),
      inspectorShare: 38,
      foldedProjects: [],
    }),
    { name: 'preferences' },
  ),
);

export function showInspector(): void {
  usePreferences.setState({ inspector: true });
}
