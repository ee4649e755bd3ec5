import type { Session } from '#shared/context/types.ts';
import { type Analysis, type Finding, raise } from '#shared/findings/finding.ts';
import { digest } from './digest.ts';
import { type MemoryFacts, memoryFacts } from './facts.ts';
import { instructionChanges } from './instruction-changes.ts';
import { significantLines } from './markdown.ts';
import { TRUNCATION_ADVICE } from './memory-index.ts';
import { touchesOf } from './touches.ts';
import { INDEX_NAME } from './types.ts';

function truncatedLoads(session: Session): Finding[] {
  const load = touchesOf(session).find(({ warning }) => warning);
  if (!load?.warning) return [];
  const { event, path, text, warning } = load;
  const firstCut = /\("(.+)"\)/.exec(warning)?.[1];
  const end = `The last line loaded was “${significantLines(text ?? '').at(-1)}”.`;
  return [
    raise(session, {
      kind: 'memory-truncated',
      // Every session that loads the same cut index has the same problem.
      key: `${path}:${digest(text ?? '')}`,
      severity: 'warning',
      title: `${INDEX_NAME} was too long to load whole, so the model never saw its end.`,
      detail: `${warning.replace(/ Keep index entries.*/, '')} ${firstCut ? '' : end}`.trim(),
      advice: TRUNCATION_ADVICE,
      evidence: 'recorded',
      path,
      quote: firstCut,
      events: [event],
      weight: 50,
      view: 'memory',
    }),
  ];
}

export const analyseMemory: Analysis<MemoryFacts> = (session) => ({
  findings: [...truncatedLoads(session), ...instructionChanges(session)],
  facts: memoryFacts(session),
});
