import { analyseCache } from '#shared/cache/analysis.ts';
import { analyseCompaction } from '#shared/compaction/analysis.ts';
import { analyseFiles } from '#shared/files/analysis.ts';
import { analyseMemory } from '#shared/memory/analysis.ts';
import { analyseApiErrors } from './api-errors.ts';

export const analyses = {
  files: analyseFiles,
  compaction: analyseCompaction,
  memory: analyseMemory,
  cache: analyseCache,
  apiErrors: analyseApiErrors,
};

export type AnalysisName = keyof typeof analyses;

export type FactsOf<Name extends AnalysisName> = ReturnType<(typeof analyses)[Name]>['facts'];
