/** Signs for and against a standing instruction. */
export const CUES = [
  // Leaves no doubt that it is meant to last, so that its loss may raise a warning.
  'firm',
  // Names a time or an occasion that comes again.
  'lasting',
  // An outright duty or ban.
  'strict',
  // Forbids or excludes.
  'negative',
  // Any other form that rules often take.
  'rule',
  // A subject that conventions are usually about.
  'convention',
  // Takes back something said earlier.
  'retraction',
  // Idioms, symptoms and narration that have a rule's words.
  'idle',
  // Asks for a piece of work.
  'task',
  // Tied to the moment: pointing words, past or progressive tense, doubt, opinion.
  'momentary',
  // A statement of fact, as a rule's reason is.
  'reason',
  // Sets the scene for the clause after it.
  'condition',
  // Cannot be understood without the clause before it.
  'dependent',
] as const;

export type Cue = (typeof CUES)[number];

/** What the extractor needs to know of a language. Each pattern is tried on one clause, unless it says otherwise. */
export interface Grammar {
  /** Global: where a sentence divides into clauses. */
  clauseBreak: RegExp;
  /** Words at the start of a clause that carry nothing. */
  filler: RegExp;
  /** A clause that announces rules and is none itself. */
  heading: RegExp;
  /** On a sentence. */
  question: RegExp;
  /** The rest of the sentence is someone else's words. */
  report: RegExp;
  /** On a sentence: it holds for now only. */
  passing: RegExp;
  /** Says outright that it lasts, and so outweighs `passing`. */
  lasting: RegExp;
  /** On a sentence: a retraction that names nothing, and so means the latest rule. */
  bareRetraction: RegExp;
  /** The classifiers have learned what each is worth. */
  cues: Record<Cue, RegExp>;
}
