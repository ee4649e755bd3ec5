// Fits the instruction ledger's classifiers to the examples beside this file: node scripts/ledger/train.ts
import { writeFileSync } from 'node:fs';
import { train } from './training.ts';

const file = new URL(import.meta.resolve('#shared/compaction/rules/weights.json'));
const json = JSON.stringify(train(), (_, value) => (value instanceof Map ? Object.fromEntries(value) : value), 2);
writeFileSync(file, `${json}\n`);
