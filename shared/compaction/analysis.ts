import type { Analysis } from '#shared/findings/finding.ts';
import { instructionFindings, silentLossFindings } from './findings.ts';
import { ledgerOf } from './ledger.ts';
import { isForgotten, recordsInstructions } from './rulings.ts';

interface CompactionFacts {
  /** Rules that a summary dropped, where the log cannot show whether an instruction file held them. */
  unconfirmed: string[];
}

export const analyseCompaction: Analysis<CompactionFacts> = (session, saved) => {
  const ledger = ledgerOf(session, saved);
  const dropped = ledger.instructions.filter(({ rulings }) => rulings.some(isForgotten)).map(({ quote }) => quote);
  return {
    findings: [...silentLossFindings(session), ...instructionFindings(session, ledger)],
    facts: { unconfirmed: dropped.length > 0 && recordsInstructions(session) ? [] : dropped },
  };
};
