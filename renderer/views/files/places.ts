import { go } from '#renderer/state/navigation.ts';

/** A trace lives in the address, and no more than this is needed to find a source. */
const MAX_TRACED = 8000;

interface FilePlace {
  path: string;
  /** Version ids. */
  left?: string | null;
  right?: string | null;
  /** An event that relied on an outdated copy: the diff starts on the change that it missed. */
  use?: string | null;
}

export const fileParams = ({
  path,
  left = null,
  right = null,
  use = null,
}: FilePlace): Record<string, string | null> => ({
  finding: null,
  'files.path': path,
  'files.left': left,
  'files.right': right,
  'files.use': use,
});

export const openLifeline = (place: FilePlace): void =>
  go({ view: 'files', selection: { kind: 'file', id: place.path }, params: fileParams(place) });

/** `at` is an event or a request. */
export const openTrace = (at: string, text: string): void =>
  go({ selection: { kind: 'trace', id: `${at}\n${text.slice(0, MAX_TRACED).toWellFormed()}` } });

export function parseTrace(id: string): { at: string; text: string } {
  const [at = '', ...lines] = id.split('\n');
  return { at, text: lines.join('\n') };
}

export const openExplanation = (event: string): void => go({ selection: { kind: 'explain', id: event } });

export const inspectEvent = (event: string): void =>
  go({ selection: { kind: 'event', id: event }, params: { mark: null } });
