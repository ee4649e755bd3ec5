import { Copy, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { FILE_STATES } from '#renderer/shell/SessionBadges.tsx';
import { runCommand } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go } from '#renderer/state/navigation.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import { Button, Facts, Inline, LinkButton, Loading, Notice, Scroll, Section, TextBlock } from '#renderer/ui/index.ts';
import { formatBytes, formatDateTime, formatDuration } from '#shared/format.ts';
import { resumeCommand } from '#shared/resume-command.ts';

export function SessionDetails({ session }: SessionProps & { id: string }): ReactNode {
  const summary = useSessionSummary(session);
  const parent = useSessionSummary(summary?.forkOf ?? null);
  if (!summary) return <Loading />;
  const { title, cwd, branch, model, version, started, ended, bytes, file, fileState, forkOf } = summary;
  const facts = {
    Folder: cwd,
    Branch: branch,
    Model: model,
    'Claude Code': version,
    Started: formatDateTime(started),
    Lasted: formatDuration(started === null || ended === null ? null : ended - started),
    'Forked from': parent ? <LinkButton onClick={() => go({ session: parent.id })}>{parent.title}</LinkButton> : forkOf,
    Id: session,
    Transcript: file,
    Size: formatBytes(bytes),
  };
  return (
    <Scroll label="Session details">
      <Section title={title}>
        {FILE_STATES[fileState] && <Notice>{FILE_STATES[fileState]}</Notice>}
        <Facts facts={facts} />
      </Section>
      <Section
        title="Resume"
        actions={
          <Button icon={Copy} onClick={() => runCommand('copy.resume')}>
            Copy
          </Button>
        }
      >
        <TextBlock text={resumeCommand(summary)} />
      </Section>
      <Section title="Erase from the archive">
        <Inline>
          <Button icon={Trash2} onClick={() => runCommand('forget.session')}>
            Forget this session…
          </Button>
          <Button icon={Trash2} onClick={() => runCommand('forget.project')}>
            Forget this project…
          </Button>
        </Inline>
      </Section>
    </Scroll>
  );
}
