import { type ReactNode, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { Dialog, DiffView, Empty, Inline, Loaded, SourceLink, Spacer } from '#renderer/ui/index.ts';
import type { RequestDetail } from '#shared/api/cache.ts';
import type { BlockChange } from '#shared/cache/types.ts';
import { formatCount } from '#shared/format.ts';
import styles from './cache.module.css';

const SECTIONS: Record<BlockChange['section'], { name: string; path: string }> = {
  parameters: { name: 'Request', path: 'parameters.json' },
  tools: { name: 'Tool definition', path: 'tool.md' },
  system: { name: 'System prompt', path: 'system.md' },
  messages: { name: 'Message', path: 'message.md' },
};

const titleOf = ({ section, label, before, after }: BlockChange): string =>
  `${SECTIONS[section].name} ${before === null ? 'added' : after === null ? 'removed' : 'changed'}: ${label}`;

function Changes({ changes, detail }: { changes: BlockChange[]; detail: RequestDetail }): ReactNode {
  const [at, setAt] = useState(0);
  const change = changes[at];
  if (!change) return <Empty title="The log shows no difference between these two requests" />;
  const side = (index: number, text: string | null): { label: string; text: string } => ({
    label: `Request ${formatCount(index + 1)}${text === null ? ' (absent)' : ''}`,
    text: text ?? '',
  });
  return (
    <>
      <Inline>
        {changes.length > 1 ? (
          <select
            aria-label="Changed block"
            data-autofocus
            value={at}
            onChange={(event) => setAt(Number(event.target.value))}
          >
            {changes.map(titleOf).map((title, position) => (
              <option key={position} value={position}>{`${position + 1} of ${changes.length}. ${title}`}</option>
            ))}
          </select>
        ) : (
          <b className="truncate">{titleOf(change)}</b>
        )}
        <Spacer />
        {change.source && <SourceLink source={change.source} />}
      </Inline>
      <div className={styles.diff}>
        <DiffView
          path={SECTIONS[change.section].path}
          original={side(detail.previous?.index ?? 0, change.before)}
          modified={side(detail.index, change.after)}
        />
      </div>
    </>
  );
}

export function ChangesDialog({
  session,
  detail,
  onClose,
}: SessionProps & { detail: RequestDetail; onClose(): void }): ReactNode {
  const query = useApi('cache.changes', { session, request: detail.id }, { keepPrevious: false });
  return (
    <Dialog title={`What changed in request ${formatCount(detail.index + 1)}`} width={1100} onClose={onClose}>
      <Loaded query={query}>{(changes) => <Changes changes={changes} detail={detail} />}</Loaded>
    </Dialog>
  );
}
