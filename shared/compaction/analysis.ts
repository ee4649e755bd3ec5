import type { Session } from '#shared/context/types.ts';
import type { Analysis, SavedDocuments } from '#shared/findings/finding.ts';
import { isDeed } from './checks/breaches.ts';
import { checksOf, MAY_BE_CHECKED } from './checks/checks.ts';
import { isCompaction } from './cuts.ts';
import { DECISIONS } from './decisions.ts';
import { instructionFindings, silentLossFindings } from './findings.ts';
import { statementsOf } from './instructions.ts';
import { fold } from './language/text.ts';
import { ledgerOf } from './ledger.ts';
import { isForgotten, recordsInstructions } from './rulings.ts';

interface CompactionFacts {
  /** Rules that a summary dropped, where the log cannot show whether an instruction file held them. */
  unconfirmed: string[];
}

/** Without a compaction, only a rule that can be checked against a later deed matters. Most sessions have none. */
function isAtStake({ history, cwd }: Session, saved: SavedDocuments): boolean {
  const { events } = history;
  if (events.some(isCompaction) || saved(DECISIONS).length > 0) return true;
  return (
    events.some(isDeed) &&
    events.some((event) => {
      if (event.kind !== 'prompt') return false;
      // A short prompt's label has all its words, and spares reading the record.
      const words = event.label.length === event.chars ? event.label : history.text(event);
      return (
        MAY_BE_CHECKED.test(fold(words)) &&
        statementsOf(history, event).some(({ quote }) => checksOf(quote, cwd).length > 0)
      );
    })
  );
}

export const analyseCompaction: Analysis<CompactionFacts> = (session, saved) => {
  if (!isAtStake(session, saved)) return { findings: silentLossFindings(session), facts: { unconfirmed: [] } };
  const ledger = ledgerOf(session, saved);
  const dropped = ledger.instructions.filter(({ rulings }) => rulings.some(isForgotten)).map(({ quote }) => quote);
  return {
    findings: [...silentLossFindings(session), ...instructionFindings(session, ledger)],
    facts: { unconfirmed: dropped.length > 0 && recordsInstructions(session) ? [] : dropped },
  };
};
