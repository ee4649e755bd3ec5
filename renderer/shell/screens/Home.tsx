import { FlaskConical, FolderOpen, FolderSearch, Settings } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { FEATURES } from '#renderer/shell/features.ts';
import { Header } from '#renderer/shell/Header.tsx';
import { useAction, useApi } from '#renderer/state/api.ts';
import { runCommand } from '#renderer/state/commands.ts';
import { go } from '#renderer/state/navigation.ts';
import { Button, Empty, LinkButton, Loaded, Loading, Notice, Section } from '#renderer/ui/index.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { formatAgo } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { Page } from './Page.tsx';
import { RankedFindings } from './RankedFindings.tsx';
import styles from './screens.module.css';

function Welcome(): ReactNode {
  const settings = useApi('settings.get', {}).data;
  const update = useAction('settings.update');
  if (!settings || settings.welcomed) return null;
  return (
    <Notice tone="accent" action={<Button onClick={() => update.mutate({ welcomed: true })}>Got it</Button>}>
      <strong>Afterimage keeps its own copy of your sessions.</strong> Claude Code deletes transcripts after 30 days by
      default; the archive outlives that clean-up. It stays on this machine, readable by you alone, and forgetting a
      session or project erases it. <LinkButton onClick={() => go({ screen: 'settings' })}>See where it is</LinkButton>
    </Notice>
  );
}

function NoSessions(): ReactNode {
  const roots = useApi('settings.get', {}).data?.activeRoots;
  const phase = useApi('sessions.status', {}).data?.phase;
  if (phase !== 'idle') return <Loading label="Looking for sessions" />;
  const actions = (
    <>
      <Button variant="primary" icon={FlaskConical} onClick={() => runCommand('open.demo')}>
        Open the demo
      </Button>
      <Button icon={FolderOpen} onClick={() => runCommand('open.transcript')}>
        Open a transcript…
      </Button>
      <Button icon={Settings} onClick={() => go({ screen: 'settings' })}>
        Add a Claude folder
      </Button>
    </>
  );
  return (
    <>
      <Empty icon={FolderSearch} title="No sessions found" actions={actions}>
        There are no transcripts in {roots?.join(' or ') || 'your Claude folder'}. The demo shows what Afterimage finds
        in a few made-up sessions.
      </Empty>
      <div className={styles.questions}>
        {FEATURES.map(({ id, icon: Icon, title, question }) => (
          <Fragment key={id}>
            <Icon size={14} />
            <strong>{title}</strong>
            <span className="muted">{question}</span>
          </Fragment>
        ))}
      </div>
    </>
  );
}

function Latest({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  return (
    <Section title="Latest sessions">
      <div className={styles.recent}>
        {sessions.slice(0, 3).map(({ id, title, project, ended, demo }) => (
          <button key={id} type="button" title={title} onClick={() => go({ session: id })}>
            <span className="truncate">{title}</span>
            <span className="truncate muted small">
              {[demo && 'Demo', baseName(project), formatAgo(ended)].filter(Boolean).join(' · ')}
            </span>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function Home(): ReactNode {
  const sessions = useApi('sessions.list', {});
  const problems = useApi('sessions.status', {}).data?.problems ?? [];
  return (
    <>
      <Header title="Findings" />
      <Page label="Findings across sessions">
        <Welcome />
        {problems[0] && (
          <Notice tone="warning">
            {problems[0]} {problems.length > 1 && 'The foot of the sidebar lists the other problems.'}
          </Notice>
        )}
        <Loaded query={sessions}>
          {(list) =>
            list.length === 0 ? (
              <NoSessions />
            ) : (
              <>
                <Latest sessions={list} />
                <RankedFindings sessions={list} />
              </>
            )
          }
        </Loaded>
      </Page>
    </>
  );
}
