import { Layers } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useParam, usePlayhead } from '#renderer/state/navigation.ts';
import { Empty, FilterInput, Loaded, Pane, Segmented, Spacer, Toolbar } from '#renderer/ui/index.ts';
import type { Order } from '#shared/context/listing.ts';
import { Comparison } from './Comparison.tsx';
import styles from './Context.module.css';
import { Listing } from './Listing.tsx';
import { Subagents } from './Subagents.tsx';

type Mode = Order | 'compare' | 'subagents';

const MODES: { value: Mode; label: string; keys: string }[] = [
  { value: 'category', label: 'By category', keys: 'b' },
  { value: 'sent', label: 'In order', keys: 'o' },
  { value: 'heaviest', label: 'Heaviest first', keys: 'h' },
  { value: 'compare', label: 'Compare', keys: 'c' },
  { value: 'subagents', label: 'Subagents', keys: 'a' },
];

function Modes({ session, hasSubagents }: SessionProps & { hasSubagents: boolean }): ReactNode {
  const at = usePlayhead();
  const [chosen, setMode] = useParam<Mode>('context.mode', 'category');
  const [filter, setFilter] = useParam('context.filter', '');
  const input = useRef<HTMLInputElement>(null);
  const modes = MODES.filter(({ value }) => hasSubagents || value !== 'subagents');
  const mode = modes.find(({ value }) => value === chosen)?.value ?? 'category';
  const lists = mode !== 'compare' && mode !== 'subagents';
  useCommands([
    ...modes.map(({ value, label, keys }) => ({
      id: `context.${value}`,
      title: `Context: ${label.toLowerCase()}`,
      group: 'Context',
      keys,
      run: () => setMode(value),
    })),
    {
      id: 'context.find',
      title: 'Find text in this context',
      group: 'Context',
      keys: '/',
      run: () => input.current?.focus(),
    },
  ]);
  return (
    <Pane>
      <Toolbar>
        <Segmented label="Show" value={mode} options={modes} onChange={setMode} />
        <Spacer />
        {lists && (
          <FilterInput
            ref={input}
            className={styles.find}
            label="Find in context"
            value={filter}
            onChange={setFilter}
          />
        )}
      </Toolbar>
      {lists && <Listing session={session} at={at} order={mode} filter={filter} />}
      {mode === 'compare' && <Comparison session={session} at={at} />}
      {mode === 'subagents' && <Subagents session={session} at={at} />}
    </Pane>
  );
}

export function ContextView({ session }: SessionProps): ReactNode {
  return (
    <Loaded query={useApi('context.chart', { session })} label="Replaying the session">
      {(conversations) =>
        conversations.length === 0 ? (
          <Empty icon={Layers} title="No context to show">
            No request in this session got an answer from a model. The Timeline shows what was recorded.
          </Empty>
        ) : (
          <Modes session={session} hasSubagents={conversations.some(({ delegated }) => delegated)} />
        )
      }
    </Loaded>
  );
}
