/** What the extractor needs to know of a language. Each pattern is tried on one clause, unless it says otherwise. */
export interface Grammar {
  /** Global: where a sentence divides into clauses. */
  clauseBreak: RegExp;
  /** Words at the start of a clause that carry nothing. */
  filler: RegExp;
  /** On a sentence: an opening that marks it as an aside from the task. */
  aside: RegExp;
  /** A clause that announces rules and is none itself. */
  heading: RegExp;
  /** On a sentence. */
  question: RegExp;
  /** The rest of the sentence is someone else's words. */
  report: RegExp;
  /** On a sentence: it holds for now only. */
  passing: RegExp;
  /** Never a rule, whatever cue it has: idioms, symptoms and narration. */
  veto: RegExp;
  /** Asks for a piece of work. */
  task: RegExp;
  /** Returns to the work, and so ends a list of rules. */
  moveOn: RegExp;
  /** Says that it lasts, and so outweighs `task` and `passing`. */
  lasting: RegExp;
  firm: RegExp;
  likely: RegExp;
  /** Ties a clause to the moment: pointing words, past or progressive tense, doubt, opinion. */
  momentary: RegExp;
  /** Marks of a general statement, such as a bare plural or a modal. Each counts for one step of strength. */
  hints: RegExp[];
  /** A subject that conventions are usually about. */
  convention: RegExp;
  /** Sets the scene for the clause after it. */
  condition: RegExp;
  /** A statement of fact, as a rule's reason is. */
  reason: RegExp;
  /** Makes a statement a rule of its own, even where a reason is expected. */
  obliges: RegExp;
  /** The "not Y" of "X, not Y". */
  exclusion: RegExp;
  /** Forbids or excludes. */
  negative: RegExp;
  /** Cannot be understood without the clause before it. */
  dependent: RegExp;
  /** On a sentence: takes back something said earlier. */
  retraction: RegExp;
  /** A retraction that names nothing, and so means the latest rule. */
  bareRetraction: RegExp;
}
