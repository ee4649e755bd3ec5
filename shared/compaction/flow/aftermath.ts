import type { Cut } from '#shared/compaction/cuts.ts';
import { squash } from '#shared/compaction/language/text.ts';
import { overlap, wordingOf } from '#shared/compaction/rules/matching.ts';
import { type Passage, readPassages } from '#shared/compaction/rules/passages.ts';
import type { Session } from '#shared/context/types.ts';
import { loadedFiles } from '#shared/transcript/file-actions.ts';
import { planPath } from '#shared/transcript/loss-records.ts';
import { baseName, canonicalPath } from '#shared/transcript/paths.ts';
import { skillBodies } from '#shared/transcript/startup.ts';
import type { HistoryEvent } from '#shared/transcript/types.ts';

/** Even the oldest formats that write attachments write these, so they do not show that the rest are written. */
const EARLY_ATTACHMENTS = /^(?:skill_listing|mcp_instructions_delta|deferred_tools_delta)$/;

/** The share of a statement's words that one passage must have to count as mentioning it. */
const MENTIONED = 0.6;

/** What a compaction brought back or spoke of, read from the records that follow its boundary. */
export class Aftermath {
  /** Whether the log would show what was attached again. */
  readonly isRecorded: boolean;
  readonly #session: Session;
  readonly #cut: Cut;
  readonly #summary: string;
  readonly #passages: Passage[];
  readonly #files = new Map<string, string | null>();

  constructor(session: Session, cut: Cut) {
    const { history } = session;
    this.#session = session;
    this.#cut = cut;
    this.#summary = cut.summary ? history.text(cut.summary) : '';
    this.#passages = readPassages(this.#summary).passages;
    const isAttachment = ({ kind, name }: HistoryEvent): boolean =>
      (kind === 'reminder' || kind === 'file' || kind === 'instructions') &&
      name !== undefined &&
      !EARLY_ATTACHMENTS.test(name);
    this.isRecorded =
      cut.loss.number === null ||
      history.events.some(
        (event) => event.environment.version === cut.event.environment.version && isAttachment(event),
      );
    for (const event of cut.arrivals) {
      if (event.name === 'compact_file_reference' && event.path) this.#files.set(canonicalPath(event.path), null);
      const plan = event.name === 'plan_file_reference' ? planPath(history, event) : undefined;
      if (plan) this.#files.set(canonicalPath(plan), history.text(event));
      for (const { path, content } of loadedFiles(history, event)) this.#files.set(canonicalPath(path), content);
    }
  }

  /** The text that came back for a file; null if only its path did, undefined if nothing. */
  file(path: string): string | null | undefined {
    return this.#files.get(canonicalPath(path));
  }

  /** By its own name, or with its folder where the name is one that many files have. */
  namesFile(path: string): boolean {
    const isCommon = /^(?:index|main|mod|types?|utils?|__init__|page|route|README|SKILL)\./.test(baseName(path));
    const name = canonicalPath(path)
      .split('/')
      .slice(isCommon ? -2 : -1)
      .join('/');
    const around = this.#summary.split(name);
    return around.slice(0, -1).some((text, at) => !/[\w.-]$/.test(text) && !/^\.?\w/.test(around[at + 1] ?? ''));
  }

  mentions(statement: string): boolean {
    const wording = wordingOf(statement);
    return this.#passages.some((passage) => overlap(wording, passage) >= MENTIONED);
  }

  /** The text of an invoked skill that came back. */
  skill(name: string): string | undefined {
    const skills = this.#cut.arrivals.flatMap((event) => skillBodies(this.#session.history, event));
    return skills.find((skill) => skill.name.split(':').at(-1) === name.split(':').at(-1))?.text;
  }

  arrived(name: string): boolean {
    return this.#cut.arrivals.some((event) => event.name === name);
  }

  /** Whether a listing, reminder or hook's context was sent afresh. */
  resends(event: HistoryEvent): boolean {
    const { history } = this.#session;
    const skills = skillBodies(history, event);
    if (skills.length > 0) return skills.some(({ name }) => this.skill(name) !== undefined);
    if (event.kind === 'hook') {
      const text = squash(history.text(event));
      return this.#cut.arrivals.some((other) => other.kind === 'hook' && squash(history.text(other)) === text);
    }
    const isStanding = event.kind === 'skill' || event.kind === 'reminder';
    return (
      isStanding &&
      this.#cut.arrivals.some(({ name, path }) => name !== undefined && name === event.name && path === event.path)
    );
  }
}
