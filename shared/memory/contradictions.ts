import { basename } from 'pathe';
import { commandsIn, managersNamed, managersPrescribed } from './claims.ts';
import { type Clause, clausesOf, codeSpans, isDirective } from './clauses.ts';
import { familyOf, managerCall } from './managers.ts';
import { contentLines } from './markdown.ts';
import type { TextFile } from './note.ts';
import { type Fault, isDisowned } from './stale-claims.ts';
import type { Citation } from './types.ts';

/** A clause of an instruction file. */
export interface Rule {
  clause: Clause;
  citation: Citation;
  terms: string;
  choices: Choice[];
  /** The package managers that it calls for. */
  managers: string[];
}

const FILLER = new Set(
  (
    'a an the we you i our your to with for in on of and but please always never not no do dont don t should must ' +
    'avoid use uses using run prefer prefers user only ever instead rather than over this here repo project description'
  ).split(' '),
);

/** Its telling words, with a space at each end, so that one phrase can be looked for in another. */
function termsOf({ text }: Clause): string {
  const words =
    text
      .toLowerCase()
      .replace(/^.*\]\([^)]*\)/, '')
      .match(/(?:(?<=\s)--?)?[\p{L}\p{N}]+(?:[./-][\p{L}\p{N}]+)*/gu) ?? [];
  const telling = words.filter((word) => !FILLER.has(word)).map((word) => word.replace(/(?<=\w{3})s$/, ''));
  return ` ${telling.join(' ')} `;
}

export const rulesOf = (files: readonly TextFile[]): Rule[] =>
  files.flatMap(({ path, text }) =>
    clausesOf(contentLines(text))
      .filter(({ stance }) => stance !== 'aside')
      .map((clause) => ({
        clause,
        terms: termsOf(clause),
        choices: choicesIn(clause, termsOf(clause)),
        managers: clause.stance === 'for' ? managersPrescribed(clause).map(({ manager }) => manager) : [],
        citation: { path, line: clause.line.number, text: clause.line.text.trim() },
      })),
  );

const PROHIBITION =
  /^\W*(?:(?:and|but|we|you|please)\s+)*(?:never|do not|don['’]?t|avoid|must not|not|no|instead of|rather than)\b/i;
const EXCEPTION = /\b(?:when|where|except|only|other than|outside|apart from|directly|manually|alone|yourself)\b/i;
/** Says how a thing is done, not that it must be. */
const HOW_TO = /^(?!.*\balways\b).*\b(?:with|via|using) `/i;

/** Whether one clause asks for just what the other forbids outright. */
function forbids(ban: Clause, banned: string, wish: Clause, wished: string): boolean {
  if (ban.stance !== 'against' || wish.stance !== 'for' || !banned.trim() || !wished.includes(banned)) return false;
  if (!PROHIBITION.test(ban.text) || (EXCEPTION.test(ban.line.text) && !banned.includes(' directly '))) return false;
  const word = banned.trim();
  if (word.includes(' ')) {
    const isAsked = /\balways\b/i.test(wish.text) || isDirective(wish) || wished === banned;
    return isAsked && wished.startsWith(banned) && !HOW_TO.test(wish.text);
  }
  // "Not X" alone leans on the clause before it, so X must be all that is wished for.
  if (!/\b(?:use|run)\b/i.test(ban.text)) return wished === banned && /\b(?:use|prefer)/i.test(wish.text);
  if (HOW_TO.test(wish.text) && !codeSpans(wish.text).join().includes(word)) return false;
  return new RegExp(`\\b(?:us(?:es?|ing)|with|via|run|prefers?) \\W?${word.replaceAll('.', '\\.')}`, 'i').test(
    wish.text,
  );
}

/** Choices of which a project makes one, and the words that only name the matter chosen. */
const RIVALS: { choices: RegExp[]; matter: RegExp }[] = [
  {
    choices: [/ tab /, / (?:2|two)[ -]space |2 个空格/, / (?:4|four)[ -]space |4 个空格/],
    matter: /indent(?:ation)?|缩进(?:使?用)?/g,
  },
  { choices: [/ tab /, / space /], matter: /indent(?:ation)?/g },
  { choices: [/ single[ -]quote /, / double[ -]quote /], matter: /string/g },
  { choices: [/ jest /, / vitest /, / mocha /], matter: /test(?:ing)?|runner|write/g },
  { choices: [/ pytest /, / unittest /], matter: /test(?:ing)?|runner|write/g },
  { choices: [/ eslint /, / biome /, / oxlint /], matter: /lint(?:ing|er)?/g },
  { choices: [/ prettier /, / biome /], matter: /format(?:ting|ter)?/g },
];

interface Choice {
  /** The matter, and whatever else the clause says that could set it apart from another. */
  about: string;
  chosen: RegExp;
}

const choicesIn = ({ stance }: Clause, terms: string): Choice[] =>
  RIVALS.flatMap(({ choices, matter }, group) => {
    const chosen = stance === 'for' && choices.find((choice) => choice.test(terms));
    // Biome is a rival of ESLint only as a linter, and of Prettier only as a formatter.
    if (!chosen || (terms.includes(' biome ') && terms.search(matter) < 0)) return [];
    return { about: `${group} ${terms.replace(chosen, ' ').replace(matter, '').trim()}`, chosen };
  });

const areRivals = (one: readonly Choice[], other: readonly Choice[]): boolean =>
  one.some((mine) => other.some(({ about, chosen }) => about === mine.about && chosen !== mine.chosen));

/** `npm install shop` may as well be how users get the project. */
const addsPackage = (clause: Clause): boolean =>
  commandsIn(clause)
    .map(managerCall)
    .some((call) => call?.task === 'install' && call.rest.length > 0);

function managerContradictions(rules: readonly Rule[], clause: Clause, note: readonly Clause[]): Fault[] {
  if (clause.stance !== 'for') return [];
  return managersPrescribed(clause).flatMap(({ manager: named, folder }): Fault[] => {
    if (folder !== '.') return [];
    const prescriptions = rules.flatMap((rule) => rule.managers.map((manager) => ({ rule, manager })));
    if (prescriptions.some(({ manager }) => manager === named)) return [];
    const rival = prescriptions.find(
      ({ rule, manager }) => familyOf(manager) === familyOf(named) && manager !== 'pip' && !addsPackage(rule.clause),
    );
    const ban = rules.find((rule) => rule.clause.stance === 'against' && rule.terms === ` ${named} `);
    const citation = (ban ?? rival?.rule)?.citation;
    if (!citation || isDisowned(clause, note, named, rival?.manager ?? '')) return [];
    const objection = rival ? `says ${rival.manager}` : 'forbids it';
    return [
      {
        subject: `manager:${named}`,
        severity: 'warning',
        predicate: `says to use ${named}, but ${basename(citation.path)} ${objection}`,
        against: [citation],
        managers: rival && { named, actual: rival.manager },
      },
    ];
  });
}

/** Where a clause of a note and an instruction file cannot both be obeyed. */
export function contradictions(rules: readonly Rule[], clause: Clause, note: readonly Clause[]): Fault[] {
  if (managersNamed(clause.text).length > 0) return managerContradictions(rules, clause, note);
  const terms = termsOf(clause);
  const choices = choicesIn(clause, terms);
  return rules
    .filter(
      (rule) =>
        areRivals(choices, rule.choices) ||
        forbids(rule.clause, rule.terms, clause, terms) ||
        forbids(clause, terms, rule.clause, rule.terms),
    )
    .map(({ citation }) => ({
      subject: `rule:${citation.text}`,
      severity: 'warning',
      predicate: `contradicts ${basename(citation.path)}, which says “${citation.text.replace(/^[-*+]\s+/, '')}”`,
      against: [citation],
    }));
}
