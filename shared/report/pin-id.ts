import type { Pin } from './pin.ts';

/** The same for the same pin, whatever the order of its fields. */
export const pinId = (pin: Pin): string => JSON.stringify(pin, Object.keys(pin).sort());
