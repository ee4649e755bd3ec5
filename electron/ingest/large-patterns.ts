import { setFlagsFromString } from 'node:v8';

/**
 * V8 takes a third of a second to optimise the bytecode of the ledger's large patterns, and then runs it only once.
 * The flag is put back, since the compile cache holds only for the flags that it was written under.
 */
export function withLargePatterns<Value>(work: () => Value): Value {
  setFlagsFromString('--no-regexp-peephole-optimization');
  try {
    return work();
  } finally {
    setFlagsFromString('--regexp-peephole-optimization');
  }
}
