import type { demoMethods } from '#shared/api/demo.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof demoMethods> = {};
