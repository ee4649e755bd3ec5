import type { Session } from '#shared/context/types.ts';
import { type Analysis, type Finding, raise } from '#shared/findings/finding.ts';
import { recordsReminders } from '#shared/transcript/file-notices.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { isMasked } from './agreement.ts';
import { causeOf } from './cause.ts';
import { reminded } from './chain.ts';
import { carrierOf } from './moments.ts';
import { quotationOf, usesOf } from './quotes.ts';
import { filesOf } from './session-files.ts';
import { suspects } from './suspects.ts';
import type { Change, TrackedFile, Use } from './versions.ts';
import { boundsWording } from './wording.ts';

/** Enough to tell from a file's modification time alone whether a reply may have quoted it after it changed. */
interface FileFacts {
  /** When a reply last showed code. */
  lastQuote: number;
  /** Files that the log last shows before that, and when. */
  lastSeen: [key: string, time: number][];
}

const OUTCOMES: Record<Use['type'], { title(name: string): string; advice: string; weight: number }> = {
  applied: {
    title: (name) => `The model edited ${name} from an outdated copy, and the edit went through.`,
    advice: 'Check the edit against the changes that the model had not seen.',
    weight: 80,
  },
  quoted: {
    title: (name) => `The model quoted code from ${name} that was no longer in the file.`,
    advice: 'Do not rely on that reply. Ask the model to read the file again first.',
    weight: 80,
  },
  'not-found': {
    title: (name) => `The model tried to patch code that was no longer in ${name}.`,
    advice: 'When a file changes outside the session, ask the model to read it again before it goes on.',
    weight: 60,
  },
  refused: {
    title: (name) => `The model edited ${name} from an outdated copy, and Claude Code refused the edit.`,
    advice: 'When a file changes outside the session, ask the model to read it again before it goes on.',
    weight: 50,
  },
};

const PERHAPS_QUOTED = {
  title: (name: string): string => `The model quoted code from ${name} that may already have been changed.`,
  advice: 'Check that reply against the file. The log cannot show whether the change came before or after it.',
  weight: 40,
};

const OWN_DOING = {
  advice: 'Nothing is needed if it is rare. Otherwise tell the model to read files again after such commands.',
  weight: 20,
};

function staleSnapshot(session: Session, file: TrackedFile, change: Change): Finding | [] {
  const uses = usesOf(session, change);
  const main = uses.find((use) => use.certain) ?? uses.at(-1);
  if (!main) return [];
  const cause = causeOf(session, file, change);
  // Showing code that it has just rewritten itself is no mistake.
  if (cause.own && uses.every((use) => use.type === 'quoted')) return [];
  const { title, ...outcome } = main.certain ? OUTCOMES[main.type] : PERHAPS_QUOTED;
  // The refusal goes by the file's time alone, and reading it again showed nothing new.
  const harmless =
    main.type === 'refused' && change.copy.copy !== null && change.shown === null && change.reread !== null;
  const expected = cause.own || harmless || !main.certain;
  const { advice, weight } = cause.own ? OWN_DOING : outcome;
  const related = [main.event, carrierOf(change.basis), ...uses.map((use) => use.event), change.by.event, cause.event];
  return raise(session, {
    kind: 'stale-snapshot',
    key: `${main.event.origin}:${file.key}`,
    severity: expected ? 'note' : 'warning',
    title: title(baseName(file.key)),
    detail: `The file changed ${boundsWording(change).replace('A', 'a')} ${reminded(session, file, change).title}. ${cause.wording}`,
    advice,
    evidence: main.type !== 'quoted' ? 'recorded' : main.certain ? 'inferred' : 'unverified',
    path: file.key,
    quote: main.quote?.slice(0, 2000),
    events: [...new Set(related.filter((event) => event !== null))],
    weight: !expected && uses.some((use) => use.type === 'quoted') ? OUTCOMES.quoted.weight : weight,
    view: 'files',
  });
}

/** A masked path can stand for several files. */
export const staleSnapshots = (session: Session, file: TrackedFile): Finding[] =>
  isMasked(file.key) ? [] : file.changes.flatMap((change) => staleSnapshot(session, file, change));

export const analyseFiles: Analysis<FileFacts> = (session) => {
  const { history } = session;
  const files = filesOf(session);
  const quote = history.events.findLast((event) => event.showsCode && quotationOf(history, event).all.size > 0);
  const lastQuote = quote?.time ?? 0;
  // Backups are of files that the model changed, for which a recorded reminder says as much.
  const backups = quote !== undefined && !recordsReminders(history, quote);
  const findings = files
    .trackAll(suspects(session, backups, lastQuote), { backups })
    .flatMap((file) => staleSnapshots(session, file));
  const lastSeen = [...files.events].map(([key, events]): [string, number] => [key, events.at(-1)?.time ?? lastQuote]);
  return { findings, facts: { lastQuote, lastSeen: lastSeen.filter(([, time]) => time < lastQuote) } };
};
