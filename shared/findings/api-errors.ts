import type { Analysis } from './finding.ts';

export const analyseApiErrors: Analysis = () => ({ findings: [], facts: null });
