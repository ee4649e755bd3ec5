import type { Analysis } from '#shared/findings/finding.ts';

export const analyseCompaction: Analysis = () => ({ findings: [], facts: null });
