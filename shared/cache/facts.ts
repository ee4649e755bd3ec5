import type { Charge } from './spend.ts';
import type { Cause } from './types.ts';

type Row = [
  key: string,
  model: number,
  flags: number,
  input: number,
  read: number,
  write5m: number,
  write1h: number,
  output: number,
  cause?: Cause,
  recomputed?: number,
];

/** A session's charges, packed: about 55 bytes a response. */
export interface CacheFacts {
  models: string[];
  rows: Row[];
}

const FAST = 1;
const US = 2;
const PLACEHOLDER = 4;

export function pack(charges: readonly Charge[]): CacheFacts {
  const models = [...new Set(charges.map(({ bill }) => bill.model))];
  const rows = charges.map(({ key, bill, placeholder, loss }): Row => {
    const flags = (bill.fast ? FAST : 0) | (bill.us ? US : 0) | (placeholder ? PLACEHOLDER : 0);
    const row = [
      key,
      models.indexOf(bill.model),
      flags,
      bill.input,
      bill.read,
      bill.write5m,
      bill.write1h,
      bill.output,
    ] as const;
    return loss ? [...row, loss.cause, loss.recomputed] : [...row];
  });
  return { models, rows };
}

export const unpack = ({ models, rows }: CacheFacts): Charge[] =>
  rows.map(([key, model, flags, input, read, write5m, write1h, output, cause, recomputed = 0]) => ({
    key,
    bill: {
      model: models[model] ?? '',
      fast: (flags & FAST) > 0,
      us: (flags & US) > 0,
      input,
      read,
      write5m,
      write1h,
      output,
    },
    placeholder: (flags & PLACEHOLDER) > 0,
    loss: cause ? { cause, recomputed } : null,
  }));
