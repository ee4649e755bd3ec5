import type { reportMethods } from '#shared/api/report.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof reportMethods> = {};
