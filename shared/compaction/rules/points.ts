import { joinFeatures, pointFeatures, type Shape, shapesOf } from './clause-features.ts';
import type { Sentence } from './clauses.ts';
import { probability, type Weights } from './model.ts';

/** Adjacent clauses that make one point. */
export interface Point {
  clauses: Shape[];
  /** For telling whether it gives or takes back a standing instruction. */
  features: string[];
}

/** Low, since a rule with its reason still reads well and half a rule does not. */
const JOINS = 0.25;

export function pointsOf(sentence: Sentence, join: Weights): Point[] {
  const shapes = shapesOf(sentence);
  const runs: Shape[][] = [];
  for (const [at, shape] of shapes.entries()) {
    if (at > 0 && probability(join, joinFeatures(shapes, at)) >= JOINS) runs.at(-1)?.push(shape);
    else runs.push([shape]);
  }
  return runs.map((clauses) => ({ clauses, features: pointFeatures(sentence, shapes, clauses) }));
}
