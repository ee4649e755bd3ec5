import type { cacheMethods } from '#shared/api/cache.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof cacheMethods> = {};
