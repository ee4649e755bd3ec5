import {
  Bell,
  BellOff,
  FileClock,
  FileDiff,
  FileInput,
  Layers,
  type LucideIcon,
  RefreshCw,
  RefreshCwOff,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { EventLink, EvidenceBadge, Inline, SourceLink } from '#renderer/ui/index.ts';
import type { ChainLink } from '#shared/files/results.ts';
import styles from './lifeline.module.css';

/** For a step that happened, and for one that did not. */
const ICONS: Record<ChainLink['step'], [LucideIcon, LucideIcon?]> = {
  entered: [FileInput],
  changed: [FileDiff],
  reminder: [Bell, BellOff],
  acted: [TriangleAlert],
  reread: [RefreshCw, RefreshCwOff],
  context: [Layers, FileClock],
};

function StepIcon({ step, happened }: ChainLink): ReactNode {
  const [Yes, No = Yes] = ICONS[step];
  return happened === false ? <No size={14} /> : <Yes size={14} />;
}

/** On one wrapping line. */
export function BriefChain({ chain }: { chain: ChainLink[] }): ReactNode {
  return (
    <ol className={styles.brief} aria-label="How the copy went out of date">
      {chain.map((link, at) => (
        <li key={at} data-step={link.step} title={link.detail}>
          <StepIcon {...link} />
          {link.at?.event && link.step !== 'context' ? (
            <EventLink inspect event={link.at.event}>
              {link.title}
            </EventLink>
          ) : (
            link.title
          )}
        </li>
      ))}
    </ol>
  );
}

export function Chain({ chain }: { chain: ChainLink[] }): ReactNode {
  return (
    <ol className={styles.chain}>
      {chain.map((link, at) => (
        <li key={at} data-step={link.step}>
          <StepIcon {...link} />
          <div>
            <strong>{link.title}</strong>
            <p className={link.step === 'acted' ? 'mono small' : 'muted'}>{link.detail}</p>
            <Inline>
              <EvidenceBadge evidence={link.evidence} />
              {link.at?.source && <SourceLink inspect source={link.at.source} event={link.at.event} />}
            </Inline>
          </div>
        </li>
      ))}
    </ol>
  );
}
