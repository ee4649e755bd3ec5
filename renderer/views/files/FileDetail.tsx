import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import { go, useSelected } from '#renderer/state/navigation.ts';
import { Loaded, Pane } from '#renderer/ui/index.ts';
import type { Lifeline } from '#shared/files/results.ts';
import { BriefChain } from './Chain.tsx';
import { ComparisonPane } from './ComparisonPane.tsx';
import { type Choice, pairOf, useChoice } from './choice.ts';
import styles from './files.module.css';
import { Lanes, versionName } from './Lanes.tsx';
import { LocateProject } from './LocateProject.tsx';
import { fileParams } from './places.ts';

const SIDES = { model: 'Held by the model', disk: 'On disk' };

interface PickerProps {
  label: string;
  lifeline: Lifeline;
  value: string;
  onChange(id: string): void;
}

function VersionPicker({ label, lifeline: { versions }, value, onChange }: PickerProps): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value)}>
      {!versions.some(({ id }) => id === value) && <option value={value}>All the lines that it had by then</option>}
      {Object.entries(SIDES).map(([side, title]) => (
        <optgroup key={side} label={title}>
          {versions
            .filter((version) => version.side === side)
            .map((version) => (
              <option key={version.id} value={version.id}>
                {versionName(version)}
              </option>
            ))}
        </optgroup>
      ))}
    </select>
  );
}

interface FileDetailProps {
  session: string;
  lifeline: Lifeline;
  playhead: number | null;
}

/** One file's lifeline, the chain of the chosen change, and the diff of any two versions. */
export function FileDetail({ session, lifeline, playhead }: FileDetailProps): ReactNode {
  const { path, stretches } = lifeline;
  const choice = useChoice(lifeline);
  const { left, right, stretch } = choice;
  const comparison = useApi('files.compare', { session, path, left, right });
  const offDisk = !lifeline.versions.some(({ origin }) => origin === 'today');
  const locate = useApi('files.diff', offDisk ? { session, path } : null, { keepPrevious: false }).data?.locate;

  const show = (pair: Pick<Choice, 'left' | 'right'>): void =>
    go({ params: fileParams({ path, ...pair }) }, { replace: true });
  const choose = (side: 'left' | 'right', id: string): void => show({ left, right, [side]: id });
  const step = (by: number): void => {
    const next = stretches.at(((stretch ? stretches.indexOf(stretch) : -1) + by) % stretches.length);
    if (next) show(pairOf(lifeline, next));
  };
  useCommands([
    { id: 'files.next', title: 'Next change to this file', group: 'Files', keys: 'n', run: () => step(1) },
    { id: 'files.previous', title: 'Previous change to this file', group: 'Files', keys: 'p', run: () => step(-1) },
  ]);

  // The inspector has the chain in full.
  const inspected = useSelected('file') === path;
  const pickers = (
    <div className={styles.pickers}>
      <VersionPicker label="Compare from" lifeline={lifeline} value={left} onChange={(id) => choose('left', id)} />
      <ArrowRight size={14} />
      <VersionPicker label="Compare to" lifeline={lifeline} value={right} onChange={(id) => choose('right', id)} />
    </div>
  );

  return (
    <Pane className={styles.detail}>
      <Lanes key={path} lifeline={lifeline} choice={choice} playhead={playhead} onChoose={choose} />
      {stretch && !inspected && <BriefChain chain={stretch.chain} />}
      <Loaded query={comparison}>
        {(compared) => (
          <ComparisonPane session={session} comparison={compared} lead={pickers}>
            {locate && <LocateProject folder={locate} compact />}
          </ComparisonPane>
        )}
      </Loaded>
    </Pane>
  );
}
