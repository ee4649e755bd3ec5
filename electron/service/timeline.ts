import type { timelineMethods } from '#shared/api/timeline.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof timelineMethods> = {};
