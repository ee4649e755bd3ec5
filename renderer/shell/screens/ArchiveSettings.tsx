import { useMutation } from '@tanstack/react-query';
import { FolderInput, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { desktop } from '#renderer/platform/index.ts';
import { forget, moveArchive } from '#renderer/shell/actions.tsx';
import { useAction, useApi } from '#renderer/state/api.ts';
import { toastError } from '#renderer/state/toasts.ts';
import { Button, Facts, Section, Spinner } from '#renderer/ui/index.ts';
import type { SettingsView } from '#shared/api/settings.ts';
import { formatBytes, plural } from '#shared/format.ts';
import styles from './screens.module.css';

const LARGEST = 5;

function LargestProjects(): ReactNode {
  const sessions = useApi('sessions.list', {}).data ?? [];
  const projects = [...Map.groupBy(sessions, ({ project }) => project)]
    .map(([project, own]) => ({ project, count: own.length, bytes: own.reduce((sum, { bytes }) => sum + bytes, 0) }))
    .sort((a, b) => b.bytes - a.bytes);
  if (projects.length === 0) return null;
  return (
    <Section title="Largest projects" hint="by their transcripts, before compression">
      <div className={styles.entries}>
        {projects.slice(0, LARGEST).map(({ project, count, bytes }) => (
          <div key={project} className={styles.entry}>
            <code>{project}</code>
            <span className="muted small numeric">{`${plural(count, 'session')}, ${formatBytes(bytes)}`}</span>
            <Button
              variant="ghost"
              aria-label={`Forget ${project}`}
              onClick={() => forget({ project }).catch(toastError)}
            >
              Forget…
            </Button>
          </div>
        ))}
      </div>
    </Section>
  );
}

function Forgotten({ names }: { names: string[] }): ReactNode {
  const { mutate } = useAction('sessions.unforget');
  return (
    <Section title="Forgotten">
      <p className="muted small">
        These sessions and projects are kept out of the archive. Only what Claude Code still has can be indexed again.
      </p>
      <div className={styles.entries}>
        {names.map((name) => (
          <div key={name} className={styles.entry}>
            <code>{name}</code>
            <Button variant="ghost" aria-label={`Index again: ${name}`} onClick={() => mutate({ name })}>
              Index again
            </Button>
          </div>
        ))}
      </div>
    </Section>
  );
}

export function ArchiveSettings({ settings: { archive, forgotten } }: { settings: SettingsView }): ReactNode {
  const { native } = desktop;
  const move = useMutation({ mutationFn: moveArchive, onError: toastError });
  const actions = (
    <>
      {move.isPending && <Spinner />}
      <Button icon={FolderInput} onClick={() => move.isPending || move.mutate()}>
        Move…
      </Button>
      {native && (
        <Button icon={FolderOpen} onClick={() => native.reveal(archive.folder)}>
          Show in folder
        </Button>
      )}
    </>
  );
  return (
    <>
      <Section title="Archive" actions={actions}>
        <p className="muted small">
          It keeps transcripts after Claude Code has deleted them, until you forget their session or project.
        </p>
        <Facts
          facts={{
            Place: <code>{archive.folder}</code>,
            'Transcripts and your notes': formatBytes(archive.durableBytes),
            'Index, which can be rebuilt': formatBytes(archive.derivedBytes),
          }}
        />
      </Section>
      <LargestProjects />
      {forgotten.length > 0 && <Forgotten names={forgotten} />}
    </>
  );
}
