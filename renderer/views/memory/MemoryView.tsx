import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam } from '#renderer/state/navigation.ts';
import { useOpenedFinding } from '#renderer/state/session.ts';
import { Badge, Button, Loaded, Pane, Segmented, Spacer, Toolbar } from '#renderer/ui/index.ts';
import type { Finding } from '#shared/findings/finding.ts';
import type { NoteSummary } from '#shared/memory/types.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { LoadedPanel } from './LoadedPanel.tsx';
import { NoteList } from './NoteList.tsx';
import { NotePage } from './NotePage.tsx';
import { openTab, TABS, type Tab } from './places.ts';
import { RegressionPanel } from './RegressionPanel.tsx';

const OPTIONS = Object.entries(TABS).map(([value, label]) => ({ value: value as Tab, label }));

/** A finding from the log has the index's recorded path, which differs from ours where the Claude folder has moved. */
function noteOf({ kind, path }: Finding, notes: readonly NoteSummary[]): NoteSummary | undefined {
  if (kind === 'instructions-changed') return undefined;
  const cutIndex = notes.find(({ isIndex, state }) => kind === 'memory-truncated' && isIndex && state === 'present');
  return notes.find((note) => note.path === path && note.state !== 'deleted') ?? cutIndex;
}

export function MemoryView({ session }: SessionProps): ReactNode {
  const overview = useApi('memory.overview', { session });
  const finding = useOpenedFinding(session);
  const subject = finding?.view === 'memory' ? finding : undefined;
  const notes = overview.data?.folders.flatMap((folder) => folder.notes) ?? [];
  const [chosenNote] = useParam('memory.note', '');
  const isBare = overview.data?.problems.length === 0 && notes.length === 0;
  const [chosenTab] = useParam<Tab>('memory.tab', isBare ? 'loaded' : 'notes');
  // A finding that has just been opened wins over where the view was left.
  const note = subject ? noteOf(subject, notes) : notes.find(({ path }) => path === chosenNote);
  const tab = subject ? (note || !overview.data ? 'notes' : 'loaded') : chosenTab;
  const checkout = overview.data?.checkouts.find(({ current }) => current);
  useCommands(
    OPTIONS.map(({ value, label }) => ({
      id: `memory.${value}`,
      title: `Memory: ${label}`,
      group: 'Memory',
      run: () => openTab(value),
    })),
  );
  return (
    <Pane>
      <Toolbar>
        <Segmented label="Part of the memory view" value={tab} options={OPTIONS} onChange={openTab} />
        {tab === 'notes' && note && (
          <Button variant="ghost" icon={ArrowLeft} onClick={() => openTab('notes')}>
            All notes
          </Button>
        )}
        <Spacer />
        {checkout && (
          <span className="muted truncate" title={checkout.path}>
            {baseName(checkout.path)}
          </span>
        )}
        {checkout?.managers.map((manager) => (
          <Badge key={manager} title="The package manager that this checkout uses today">
            {manager}
          </Badge>
        ))}
      </Toolbar>
      {tab === 'loaded' ? (
        <LoadedPanel session={session} finding={subject} />
      ) : (
        <Loaded query={overview} label="Reading the memory">
          {(data) => {
            if (tab === 'regression') return <RegressionPanel session={session} overview={data} />;
            return note ? (
              <NotePage key={note.path} session={session} overview={data} note={note} />
            ) : (
              <NoteList session={session} overview={data} />
            );
          }}
        </Loaded>
      )}
    </Pane>
  );
}
