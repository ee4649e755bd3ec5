import { logistic, type Weights } from '#shared/compaction/rules/model.ts';

export interface Sample {
  features: string[];
  holds: boolean;
}

const ROUNDS = 200;
const STEP = 0.5;
/** Pulls weights to zero. */
const DECAY = 1.5;
const MIN_SAMPLES = 2;
const MIN_WEIGHT = 0.08;

/** Logistic regression by AdaGrad over whole batches, so that nothing is random. */
export function fit(samples: Sample[]): Weights {
  const occurrences = samples.flatMap(({ features }, sample) => features.map((feature) => ({ feature, sample })));
  const known = [...Map.groupBy(occurrences, ({ feature }) => feature)]
    .filter(([, seen]) => seen.length >= MIN_SAMPLES)
    .map(([feature, seen]) => ({ feature, seen: seen.map(({ sample }) => sample), weight: 0, squares: 1 }));
  for (let round = 0; round < ROUNDS; round++) {
    const sums = new Float64Array(samples.length);
    for (const { seen, weight } of known) for (const sample of seen) sums[sample] = (sums[sample] ?? 0) + weight;
    const errors = sums.map((sum, sample) => logistic(sum) - Number(samples[sample]?.holds));
    for (const entry of known) {
      const gradient = entry.seen.reduce((sum, sample) => sum + (errors[sample] ?? 0), DECAY * entry.weight);
      entry.squares += gradient ** 2;
      entry.weight -= (STEP * gradient) / Math.sqrt(entry.squares);
    }
  }
  const kept = known
    .filter(({ weight }) => Math.abs(weight) >= MIN_WEIGHT)
    .sort((a, b) => (a.feature < b.feature ? -1 : 1));
  return new Map(kept.map(({ feature, weight }) => [feature, Number(weight.toFixed(2))]));
}
