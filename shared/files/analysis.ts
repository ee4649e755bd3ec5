import type { Analysis } from '#shared/findings/finding.ts';

export const analyseFiles: Analysis = () => ({ findings: [], facts: null });
