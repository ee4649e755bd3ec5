import { readSavedDocuments } from '#electron/archive/saved.ts';
import type { SavedDocuments } from '#shared/findings/finding.ts';
import type { HookCall } from './hook.ts';

/** What the user has saved. An archive that is busy or damaged is treated as empty, so the rest can still be said. */
export const savedDocuments =
  ({ options }: HookCall, session?: string): SavedDocuments =>
  (kind) => {
    try {
      return readSavedDocuments(options.data, kind, session);
    } catch {
      return [];
    }
  };
