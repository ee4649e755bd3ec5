import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { themes } from '#shared/desktop.ts';

interface Preferences {
  theme: (typeof themes)[number];
  sidebar: boolean;
  overview: boolean;
  inspector: boolean;
  sidebarWidth: number;
  inspectorWidth: number;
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
      sidebarWidth: Math.round(Math.min(280, innerWidth * 0.19)),
      inspectorWidth: Math.round(innerWidth * 0.3),
      foldedProjects: [],
    }),
    { name: 'preferences' },
  ),
);

export function showInspector(): void {
  usePreferences.setState({ inspector: true });
}
