import { CircleDashed } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useParam } from '#renderer/state/navigation.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import {
  Badge,
  type Column,
  DiffView,
  Inline,
  LinkButton,
  Loaded,
  Notice,
  Section,
  SourceLink,
  Table,
  TextBlock,
} from '#renderer/ui/index.ts';
import { formatDateTime, plural } from '#shared/format.ts';
import { describeGap, describeVersion } from '#shared/memory/labels.ts';
import type { NoteHistory, NoteVersion } from '#shared/memory/types.ts';
import { Author } from './Author.tsx';
import styles from './memory.module.css';

const COLUMNS: Column<NoteVersion>[] = [
  { title: 'Version', width: '64px', cell: ({ number }) => `v${number}` },
  {
    title: 'First seen',
    width: '132px',
    cell: ({ firstSeen }) => <span className="numeric">{formatDateTime(firstSeen)}</span>,
  },
  {
    title: 'How it is known',
    cell: (version) => (
      <Inline>
        <span>{describeVersion(version)}</span>
        {version.gap && <Badge icon={CircleDashed}>gap before</Badge>}
        {version.current && <Badge>current</Badge>}
      </Inline>
    ),
  },
];

const labelOf = ({ number, content, firstSeen }: NoteVersion): string =>
  `v${number}, ${content === 'deleted' ? 'deleted' : formatDateTime(firstSeen)}${content === 'partial' ? ', as loaded' : ''}`;

interface ComparisonProps extends SessionProps {
  note: string;
  version: NoteVersion;
  base: NoteVersion | undefined;
}

function Comparison({ session, note, version, base }: ComparisonProps): ReactNode {
  const newer = useApi('memory.text', { session, note, version: version.id });
  const older = useApi('memory.text', base ? { session, note, version: base.id } : null);
  if (version.content === 'unknown') return <Notice>The log shows the edit, but not the file that it left.</Notice>;
  return (
    <Loaded query={newer}>
      {(text) =>
        base ? (
          <div className={styles.diff}>
            <Loaded query={older}>
              {(before) => (
                <DiffView
                  path={note}
                  original={{ label: labelOf(base), text: before ?? '' }}
                  modified={{ label: labelOf(version), text: text ?? '' }}
                />
              )}
            </Loaded>
          </div>
        ) : (
          <TextBlock text={text ?? ''} />
        )
      }
    </Loaded>
  );
}

function Provenance({ version, originSession }: { version: NoteVersion; originSession: string | null }): ReactNode {
  const { author, gap, seenAt, via } = version;
  const origin = useSessionSummary(originSession);
  if (author) return <Author author={author} />;
  if (via === 'retirement') return null;
  return (
    <Inline className="muted small">
      {gap
        ? `No transcript shows this change. It happened ${describeGap(gap)}, by hand or in a background consolidation; versions in between are unknown.`
        : 'No transcript shows it being written.'}
      {seenAt && <SourceLink source={seenAt.source} event={seenAt.event} session={seenAt.session} />}
      {origin && (
        <LinkButton onClick={() => go({ session: origin.id })}>
          Its frontmatter names the session “{origin.title}”.
        </LinkButton>
      )}
    </Inline>
  );
}

export function NoteVersions({ session, history }: SessionProps & { history: NoteHistory }): ReactNode {
  const { path, versions, originSession } = history;
  const [chosen, choose] = useParam('memory.version', '');
  const [against, setAgainst] = useState('');
  const version = versions[Number(chosen) - 1] ?? versions.at(-1);
  if (!version) return <Notice>Its text is in no transcript, and was never seen on disk.</Notice>;
  const others = versions.filter((other) => other !== version && other.content !== 'unknown');
  const base = others.find(({ id }) => id === against) ?? others.findLast(({ number }) => number < version.number);
  const picker = others.length > 1 && (
    <select aria-label="Compare with" value={against} onChange={(event) => setAgainst(event.target.value)}>
      <option value="">Against the version before</option>
      {others.map(({ id, number }) => (
        <option key={id} value={id}>
          Against v{number}
        </option>
      ))}
    </select>
  );
  return (
    <Section title="History" hint={plural(versions.length, 'version')} actions={picker}>
      <Table
        label="Versions"
        columns={COLUMNS}
        items={versions.toReversed()}
        maxRows={6}
        itemKey={({ number }) => String(number)}
        selected={String(version.number)}
        onSelect={({ number }) => choose(String(number))}
      />
      <Provenance version={version} originSession={originSession} />
      <Comparison session={session} note={path} version={version} base={base} />
    </Section>
  );
}
