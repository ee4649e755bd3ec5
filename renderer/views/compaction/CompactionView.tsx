import { ChevronLeft, ChevronRight, CircleCheck } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useParam, usePlayhead } from '#renderer/state/navigation.ts';
import { useOpenedFinding } from '#renderer/state/session.ts';
import { Empty, IconButton, Loaded, Pane, Segmented, Spacer, Toolbar } from '#renderer/ui/index.ts';
import { PinButton } from '#renderer/views/report/PinButton.tsx';
import { lossTitle } from '#shared/compaction/labels.ts';
import type { Ledger, Loss, Preview } from '#shared/compaction/types.ts';
import { formatTime } from '#shared/format.ts';
import styles from './compaction.module.css';
import { FlowPage } from './FlowPage.tsx';
import { LedgerPage } from './LedgerPage.tsx';
import { PreviewsPage } from './PreviewsPage.tsx';
import { openLoss, PARAMS, playheadOf } from './place.ts';

type Page = 'flow' | 'instructions' | 'previews';

/** A finding about an instruction opens on that instruction; any other, on the loss under the playhead. */
function useFindingSubject(session: string, ledger: Ledger | undefined): void {
  const finding = useOpenedFinding(session);
  const [followed] = useParam(PARAMS.followed, '');
  useEffect(() => {
    if (!finding || !ledger || finding.id === followed || finding.view !== 'compaction') return;
    const instruction = ledger.instructions.find(({ id }) => finding.id.includes(id))?.id ?? null;
    const params = {
      [PARAMS.followed]: finding.id,
      [PARAMS.page]: instruction && 'instructions',
      [PARAMS.instruction]: instruction,
    };
    go({ params }, { replace: true });
  }, [finding, ledger, followed]);
}

function LossPicker({ session, losses, loss }: SessionProps & { losses: Loss[]; loss: Loss }): ReactNode {
  const [previous, next] = [-1, 1].map((step) => losses[losses.indexOf(loss) + step]);
  const open = (other: Loss | undefined): void => other && openLoss(other);
  useCommands([
    {
      id: 'compaction.previous',
      title: 'Previous loss of context',
      group: 'Compaction',
      keys: 'p',
      run: () => open(previous),
    },
    { id: 'compaction.next', title: 'Next loss of context', group: 'Compaction', keys: 'n', run: () => open(next) },
  ]);
  return (
    <>
      {losses.length > 1 && (
        <span className={styles.picker}>
          <IconButton
            icon={ChevronLeft}
            label="Previous loss"
            keys="p"
            disabled={!previous}
            onClick={() => open(previous)}
          />
          <select
            aria-label="Loss of context"
            value={loss.id}
            onChange={({ target }) => open(losses[target.selectedIndex])}
          >
            {losses.map((option) => (
              <option key={option.id} value={option.id}>
                {formatTime(option.time)} {lossTitle(option)}
              </option>
            ))}
          </select>
          <IconButton icon={ChevronRight} label="Next loss" keys="n" disabled={!next} onClick={() => open(next)} />
        </span>
      )}
      <PinButton pin={{ type: 'compaction', session, id: loss.id }} />
    </>
  );
}

function Pages({ session, losses, previews }: SessionProps & { losses: Loss[]; previews: Preview[] }): ReactNode {
  const [page, setPage] = useParam<Page>(PARAMS.page, 'flow');
  const [chosen] = useParam(PARAMS.loss, '');
  const at = usePlayhead();
  const ledger = useApi('compaction.ledger', { session });
  const nearest = useApi('compaction.nearest', { session, at });
  const loss =
    losses.find((other) => other.id === chosen && (at === null || playheadOf(other) === at)) ??
    losses.find(({ id }) => id === nearest.data);
  useFindingSubject(session, ledger.data);

  const counted = (label: string, count: number | undefined): string => (count ? `${label} ${count}` : label);
  const options: { value: Page; label: string }[] = [
    { value: 'flow', label: 'Flow' },
    { value: 'instructions', label: counted('Instructions', ledger.data?.instructions.length) },
    { value: 'previews', label: counted('Previews', previews.length) },
  ];
  useCommands(
    options.map(({ value, label }) => ({
      id: `compaction.${value}`,
      title: `Show ${label.toLowerCase()}`,
      group: 'Compaction',
      run: () => setPage(value),
    })),
  );

  function body(): ReactNode {
    if (page === 'previews') return <PreviewsPage previews={previews} />;
    if (page === 'instructions')
      return <Loaded query={ledger}>{(data) => <LedgerPage session={session} ledger={data} />}</Loaded>;
    if (losses.length > 0)
      return (
        <Loaded query={nearest}>
          {() => loss && <FlowPage key={loss.id} session={session} loss={loss} ledger={ledger.data} />}
        </Loaded>
      );
    return (
      <Empty icon={CircleCheck} title="Nothing was dropped">
        This session was never compacted, and no request shows cleared results, evicted images or a prompt that shrank.
      </Empty>
    );
  }

  return (
    <Pane>
      <Toolbar>
        <Segmented label="Page" value={page} options={options} onChange={setPage} />
        <Spacer />
        {page === 'flow' && loss && <LossPicker session={session} losses={losses} loss={loss} />}
      </Toolbar>
      {body()}
    </Pane>
  );
}

export function CompactionView({ session }: SessionProps): ReactNode {
  return (
    <Loaded query={useApi('compaction.list', { session })}>{(list) => <Pages session={session} {...list} />}</Loaded>
  );
}
