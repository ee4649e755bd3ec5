import type { contextMethods } from '#shared/api/context.ts';
import type { Handlers } from './types.ts';

export const handlers: Handlers<typeof contextMethods> = {};
