import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Button, Facts, Loaded, Notice, Scroll, Section, SourceLink } from '#renderer/ui/index.ts';
import type { FileVersion, Lifeline, StaleStretch } from '#shared/files/results.ts';
import { formatDateTime, plural } from '#shared/format.ts';
import { Chain } from './Chain.tsx';
import { markOf, pairOf, useChoice } from './choice.ts';
import styles from './files.module.css';
import { openLifeline } from './places.ts';

function stretchTitle({ duringSession, agent }: StaleStretch): string {
  if (!duringSession) return 'Changed since, perhaps only after the session';
  return agent ? "A subagent's copy went out of date" : 'The copy went out of date';
}

function VersionFacts({ title, version }: { title: string; version: FileVersion | undefined }): ReactNode {
  if (!version) return null;
  const { label, time, side, agent, abandoned, dropped, evidence, source, event } = version;
  const held = side === 'model';
  const facts = {
    Time: formatDateTime(time),
    'Held by':
      held && (agent ? `Subagent ${agent}` : 'The main conversation') + (abandoned ? ', on a rewound branch' : ''),
    'In context': held && (dropped === null ? 'To the end' : `Until request ${dropped + 1}`),
    Evidence: evidence,
    Source: source && <SourceLink inspect source={source} event={event} />,
  };
  return (
    <Section title={`${title} ${label}`}>
      <Facts facts={facts} />
    </Section>
  );
}

function FileDetails({ lifeline }: { lifeline: Lifeline }): ReactNode {
  const { path, name, versions, stretches } = lifeline;
  const { left, right, stretch: chosen } = useChoice(lifeline);
  const held = versions.filter(({ side }) => side === 'model');
  return (
    <Scroll label="The file's history">
      <Section
        title={
          <span className={`${styles.wraps} mono`} title={path}>
            {name}
          </span>
        }
      >
        <p className="muted">
          The model held {plural(held.length, 'version')}; the disk is known at{' '}
          {plural(versions.length - held.length, 'point')}.
        </p>
        {stretches.length === 0 && <Notice tone="success">Nothing shows its copy ever being out of date.</Notice>}
      </Section>
      {stretches.map((stretch) => (
        <Section
          key={`${stretch.copy} ${stretch.bounds.by}`}
          title={stretchTitle(stretch)}
          actions={
            <Button
              aria-pressed={stretch === chosen}
              onClick={() => openLifeline({ path, ...pairOf(lifeline, stretch) })}
            >
              Diff
            </Button>
          }
        >
          <Chain chain={stretch.chain} />
        </Section>
      ))}
      <VersionFacts title="−" version={versions.find(({ id }) => id === markOf(left))} />
      <VersionFacts title="+" version={versions.find(({ id }) => id === right)} />
    </Scroll>
  );
}

export function FileInspector({ session, id }: SessionProps & { id: string }): ReactNode {
  const query = useApi('files.lifeline', { session, path: id });
  return <Loaded query={query}>{(lifeline) => <FileDetails lifeline={lifeline} />}</Loaded>;
}
