import { type ReactNode, useState } from 'react';
import { Badge, Inline, LinkButton, SeverityIcon } from '#renderer/ui/index.ts';
import { plural } from '#shared/format.ts';
import { PROBLEM_LABELS } from '#shared/memory/labels.ts';
import type { Citation, MemoryOverview } from '#shared/memory/types.ts';
import { baseName, pathBelow } from '#shared/transcript/paths.ts';
import styles from './memory.module.css';

const CITATIONS_SHOWN = 4;

interface SideProps {
  title: string;
  citations: Citation[];
  folders: string[];
}

function Side({ title, citations, folders }: SideProps): ReactNode {
  const [all, setAll] = useState(false);
  if (citations.length === 0) return null;
  const shown = all ? citations : citations.slice(0, CITATIONS_SHOWN);
  const name = (path: string): string => folders.map((folder) => pathBelow(folder, path)).find(Boolean) ?? path;
  return (
    <div className={styles.side}>
      <span className="muted small">{title}</span>
      {shown.map(({ path, line, text }) => (
        <div key={`${path}:${line}`} className={styles.citation}>
          <span className="muted small numeric" title={path}>
            {name(path)}
            {line !== null && `:${line}`}
          </span>
          <span className={line === null ? undefined : 'mono'}>{text}</span>
        </div>
      ))}
      {shown.length < citations.length && (
        <LinkButton onClick={() => setAll(true)}>
          Show {plural(citations.length - shown.length, 'more line')}
        </LinkButton>
      )}
    </div>
  );
}

interface ProblemCardProps {
  problem: MemoryOverview['problems'][number];
  overview: MemoryOverview;
  /** Buttons. */
  children?: ReactNode;
}

/** A problem, with what the memory says beside what speaks against it. */
export function ProblemCard({ problem, overview, children }: ProblemCardProps): ReactNode {
  const { kind, severity, title, says, against, advice, checkouts } = problem;
  const folders = [...overview.folders.map(({ path }) => path), ...checkouts];
  return (
    <article className={styles.problem} aria-label={title}>
      <SeverityIcon severity={severity} />
      <div className={styles.stack}>
        <strong>{title}</strong>
        {says.length + against.length > 0 && (
          <div className={styles.sides}>
            <Side
              title={kind === 'memory-truncated' ? 'Cut off' : 'The memory says'}
              citations={says}
              folders={folders}
            />
            <Side title="On disk today" citations={against} folders={folders} />
          </div>
        )}

        <Inline>
          <Badge tone={severity === 'warning' ? 'warning' : 'neutral'}>{PROBLEM_LABELS[kind]}</Badge>
          {checkouts.length < overview.checkouts.length && (
            <span className="muted small">Only in {checkouts.map(baseName).join(', ')}</span>
          )}
          <p className={styles.advice}>{advice}</p>
          {children}
        </Inline>
      </div>
    </article>
  );
}
