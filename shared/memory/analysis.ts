import type { Analysis } from '#shared/findings/finding.ts';

export const analyseMemory: Analysis = () => ({ findings: [], facts: null });
