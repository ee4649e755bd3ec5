import trained from './weights.json' with { type: 'json' };

/** Of a logistic regression, by feature. */
export type Weights = ReadonlyMap<string, number>;

export interface Model {
  /** Does a clause belong with the one before it? */
  join: Weights;
  /** Is a point a standing instruction? */
  rule: Weights;
  /** Does a point take one back? */
  retraction: Weights;
  /** Does a passage speak of a rule? */
  subject: Weights;
}

const weightsOf = (name: keyof Model): Weights => new Map(Object.entries(trained[name]));

/** Written by `scripts/ledger/train.ts`. */
export const MODEL: Model = {
  join: weightsOf('join'),
  rule: weightsOf('rule'),
  retraction: weightsOf('retraction'),
  subject: weightsOf('subject'),
};

export const logistic = (sum: number): number => 1 / (1 + Math.exp(-sum));

export const probability = (weights: Weights, features: string[]): number =>
  logistic(features.reduce((sum, feature) => sum + (weights.get(feature) ?? 0), 0));
