import type { Analysis } from '#shared/findings/finding.ts';

export const analyseCache: Analysis = () => ({ findings: [], facts: null });
