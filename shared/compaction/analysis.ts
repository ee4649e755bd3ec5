import type { Analysis } from '#shared/findings/finding.ts';
import { instructionFindings, silentLossFindings } from './findings.ts';
import { ledgerOf } from './ledger.ts';
import { isForgotten, recordsInstructions } from './rulings.ts';

export interface CompactionFacts {
  /** The findings on instructions depend on today's instruction files, so they are raised when asked for. */
  needsDisk: boolean;
}

export const analyseCompaction: Analysis<CompactionFacts> = (session, saved) => {
  const ledger = ledgerOf(session, saved);
  const needsDisk =
    ledger.instructions.some(({ rulings }) => rulings.some(isForgotten)) && !recordsInstructions(session);
  return {
    findings: [...silentLossFindings(session), ...(needsDisk ? [] : instructionFindings(session, ledger))],
    facts: { needsDisk },
  };
};
