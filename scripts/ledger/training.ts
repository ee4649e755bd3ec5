import { joinFeatures, shapesOf } from '#shared/compaction/rules/clause-features.ts';
import { type Clause, readSentences } from '#shared/compaction/rules/clauses.ts';
import { subjectFeatures } from '#shared/compaction/rules/match-features.ts';
import { matchesOf, wordingOf } from '#shared/compaction/rules/matching.ts';
import type { Model, Weights } from '#shared/compaction/rules/model.ts';
import { type Passage, readPassages } from '#shared/compaction/rules/passages.ts';
import { pointsOf } from '#shared/compaction/rules/points.ts';
import { ruleLists, runOns } from './combinations.ts';
import { type Example, type Restatement, readExamples, readRestatements } from './examples.ts';
import { fit } from './regression.ts';

/** So many other rules are taken to share a summary with each rule. */
const NEIGHBOURS = 5;

function fitPrompts(examples: Example[]): Omit<Model, 'subject'> {
  const sentences = examples.flatMap(({ prompt, opening, marks }) =>
    readSentences(prompt, opening).map((sentence) => ({
      sentence,
      markOf: (clause: Clause) => marks.find(({ start, end }) => start < clause.end && clause.start < end),
    })),
  );
  const join = fit(
    sentences.flatMap(({ sentence, markOf }) => {
      const shapes = shapesOf(sentence);
      const marks = shapes.map(markOf);
      return marks.flatMap((mark, at) =>
        at > 0 && (mark || marks[at - 1]) ? { features: joinFeatures(shapes, at), holds: mark === marks[at - 1] } : [],
      );
    }),
  );
  const points = sentences.flatMap(({ sentence, markOf }) =>
    pointsOf(sentence, join).map(({ clauses, features }) => ({ features, marks: clauses.map(markOf) })),
  );
  const fitMarks = (retracts: boolean): Weights =>
    fit(points.map(({ features, marks }) => ({ features, holds: marks.some((mark) => mark?.retracts === retracts) })));
  return { join, rule: fitMarks(false), retraction: fitMarks(true) };
}

const placed = (text: string, narrates: boolean): Passage[] =>
  readPassages(text).passages.map((passage) => ({ ...passage, narrates }));

function fitSubject(restatements: Restatement[], examples: Example[]): Weights {
  // Now and then a summary states a rule where it narrates the work, and narrates where it states rules.
  const cases = restatements.map(({ rule, kept, weakened, unrelated }, at) => ({
    rule: wordingOf(rule),
    related: [placed(kept, at % 10 === 0), placed(weakened, at % 10 === 5)],
    unrelated: placed(unrelated, at % 7 !== 0),
  }));
  // A summary opens with the task, which often shares a word with a rule.
  const tasks = examples.flatMap(({ prompt, opening, marks }) =>
    opening && marks.length === 0 ? placed(prompt, false) : [],
  );
  return fit(
    cases.flatMap(({ rule, related, unrelated }, at) => {
      const others = cases
        .slice(at + 1, at + 1 + NEIGHBOURS)
        .flatMap((other) => [...other.related.flat(), ...other.unrelated]);
      const hits = related.flatMap((passages) => matchesOf(rule, passages).slice(0, 1));
      const misses = [...matchesOf(rule, [...unrelated, ...others]), ...matchesOf(rule, tasks).slice(0, 1)];
      return [...hits, ...misses].map((found) => ({
        features: subjectFeatures(rule, found),
        holds: hits.includes(found),
      }));
    }),
  );
}

export function train(): Model {
  const examples = readExamples();
  return {
    ...fitPrompts([...examples, ...runOns(examples), ...ruleLists(examples)]),
    subject: fitSubject(readRestatements(), examples),
  };
}
