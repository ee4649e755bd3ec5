import { go } from '#renderer/state/navigation.ts';
import type { RegressionQuery } from '#shared/memory/types.ts';

export const TABS = { notes: 'Notes', loaded: 'What was loaded', regression: 'Regression' } as const;

export type Tab = keyof typeof TABS;

function open(tab: Tab, params: Record<string, string | null>): void {
  go({ view: 'memory', selection: null, params: { finding: null, 'memory.tab': tab, 'memory.note': null, ...params } });
}

export const openTab = (tab: Tab): void => open(tab, {});

export const openNote = (note: string): void => open('notes', { 'memory.note': note, 'memory.version': null });

export const openRegression = ({ oldText, expected, since }: RegressionQuery): void =>
  open('regression', {
    'memory.old': oldText.join('\n'),
    'memory.expected': expected,
    'memory.since': since === null ? null : String(since),
  });
