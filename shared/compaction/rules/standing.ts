import { contradiction, type Wording } from './alteration.ts';
import type { Statement } from './extract.ts';
import { overlap, wordingOf } from './matching.ts';

/** A rule over the course of a conversation. `Place` is where something was said. */
export interface StandingRule<Place> {
  quote: string;
  firm: boolean;
  /** Where it was first given, then where it was said again. */
  given: [Place, ...Place[]];
  revoked: Place | null;
}

interface Tracked<Place> extends StandingRule<Place> {
  wording: Wording;
  /** The position of the prompt that last gave it. */
  position: number;
}

/** "Scratch that" reaches back this many prompts. */
const UNDO_REACH = 2;
/** Keeps the comparisons linear in a session that is one long list of rules. */
const RULES_COMPARED = 200;

function retracted<Place>(open: Tracked<Place>[], statement: Statement, position: number): Tracked<Place>[] {
  const wording = wordingOf(statement.quote);
  const namesARule =
    /\b(?:rule|thing|bit|said|earlier|limit|restriction|requirement|forget|scra(?:p|tch)|wrong about)\b|刚才|之前|前面|那条|限制|算了/i.test(
      statement.quote,
    );
  // "The main page is fine" is about a page, and says nothing of pushing to main.
  const clauses = [...Map.groupBy(wording.terms, ({ clause }) => clause).values()].map((terms) => ({
    text: '',
    terms,
  }));
  const isAbout = (rule: Tracked<Place>): boolean =>
    namesARule || clauses.some((clause) => overlap(clause, rule.wording) >= 0.5);
  const shares = open.map((rule) => (isAbout(rule) ? overlap(rule.wording, wording) : 0));
  const most = Math.max(...shares, namesARule ? 0.15 : 0.33);
  const named = open.filter((_, index) => shares[index] === most);
  if (named.length > 0 || statement.type !== 'undo') return named;
  return open.slice(-1).filter((rule) => position - rule.position <= UNDO_REACH);
}

/** Follows rules through a conversation's prompts: a repeat is the same rule, and a contradiction replaces it. */
export function followRules<Place>(prompts: { place: Place; statements: Statement[] }[]): StandingRule<Place>[] {
  const rules: Tracked<Place>[] = [];
  for (const [position, { place, statements }] of prompts.entries()) {
    for (const statement of statements) {
      const open = rules.slice(-RULES_COMPARED).filter((rule) => rule.revoked === null);
      if (statement.type !== 'rule') {
        const earlier = open.filter((rule) => rule.position < position || statement.type === 'undo');
        for (const rule of retracted(earlier, statement, position)) rule.revoked = place;
        continue;
      }
      const wording = wordingOf(statement.quote);
      let repeated: Tracked<Place> | undefined;
      for (const rule of open) {
        const shares = [overlap(rule.wording, wording), overlap(wording, rule.wording)];
        const conflicts = rule.position < position && contradiction(rule.wording, wording) !== null;
        const swapsChoice = rule.wording.terms.length === 1 && wording.terms.length <= 2;
        if (conflicts && (Math.min(...shares) >= 0.5 || Math.max(...shares) === 1 || swapsChoice)) rule.revoked = place;
        else if (!conflicts && Math.min(...shares) >= 0.75) repeated = rule;
      }
      if (repeated) {
        Object.assign(repeated, { position, firm: repeated.firm || statement.firm }).given.push(place);
      } else {
        rules.push({ quote: statement.quote, firm: statement.firm, given: [place], revoked: null, wording, position });
      }
    }
  }
  return rules;
}
