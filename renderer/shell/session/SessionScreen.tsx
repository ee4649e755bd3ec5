import { Info, PanelRight, PanelTop, SearchX, SquareTerminal } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { usePanelRef } from 'react-resizable-panels';
import { Overview } from '#renderer/overview/Overview.tsx';
import { FEATURES } from '#renderer/shell/features.ts';
import { CommandButton, Header } from '#renderer/shell/Header.tsx';
import { SessionBadges } from '#renderer/shell/SessionBadges.tsx';
import { Split } from '#renderer/shell/Split.tsx';
import { useSessionWarmUp } from '#renderer/shell/warm-up.ts';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useFirstPaint } from '#renderer/state/first-paint.ts';
import { go, useRoute } from '#renderer/state/navigation.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { useSessionSummary } from '#renderer/state/session.ts';
import { Boundary, Button, Empty, Loading, Pane } from '#renderer/ui/index.ts';
import { formatCount, formatDateTime, plural } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { Inspector } from './Inspector.tsx';
import styles from './Session.module.css';
import { sessionCommands, viewCommands } from './session-commands.ts';
import { Tabs } from './Tabs.tsx';
import { TextActions } from './TextActions.tsx';

function SessionHeader({ session }: SessionProps): ReactNode {
  const summary = useSessionSummary(session);
  useCommands([...viewCommands(session), ...(summary ? sessionCommands(summary) : [])]);
  if (!summary) return <Header title="Session" />;
  const { title, project, branch, started } = summary;
  return (
    <Header title={title}>
      <SessionBadges session={summary} />
      <span className={`${styles.where} truncate`}>
        {[baseName(project), branch, started !== null && formatDateTime(started)].filter(Boolean).join(' · ')}
      </span>
      <CommandButton command="copy.resume" icon={SquareTerminal} />
      <CommandButton command="session.details" icon={Info} />
      <CommandButton command="pane.overview" icon={PanelTop} />
      <CommandButton command="pane.inspector" icon={PanelRight} />
    </Header>
  );
}

/** A view that has just opened has the focus as a whole. Moving down leads into its list, or what scrolls. */
function enterView({ key, target, currentTarget: view }: KeyboardEvent<HTMLElement>): void {
  if (target !== view || !['ArrowDown', 'PageDown', 'j'].includes(key)) return;
  (view.querySelector<HTMLElement>('[role=grid]') ?? view.querySelector<HTMLElement>('section[tabindex]'))?.focus();
}

function Views({ session, painted }: SessionProps & { painted: boolean }): ReactNode {
  const view = useRoute((route) => route.view);
  const findings = useApi('findings.list', painted ? { session } : null).data ?? [];
  const feature = FEATURES.find(({ id }) => id === view);
  const tabs = FEATURES.map(({ id, title, question, icon: Icon }, position) => {
    const warnings = findings.filter((finding) => finding.view === id && finding.severity === 'warning').length;
    const content = (
      <>
        <Icon size={14} />
        {title}
        {warnings > 0 && (
          <span className={styles.count} role="img" aria-label={plural(warnings, 'warning')}>
            {formatCount(warnings)}
          </span>
        )}
      </>
    );
    return { id, hint: `${question} (${position + 1})`, content };
  });
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The old view took the focus with it.
    if (document.activeElement === document.body) panel.current?.focus();
  }, [view]);
  return (
    <Pane data-pane>
      <div className={styles.bar}>
        <Tabs label="Views" tabs={tabs} current={view} onChange={(id) => go({ view: id })} />
      </div>
      <Pane
        ref={panel}
        role="tabpanel"
        tabIndex={-1}
        aria-label={feature?.title}
        className={styles.view}
        onKeyDown={enterView}
        data-view
      >
        <Boundary key={view}>{feature && <feature.View session={session} />}</Boundary>
      </Pane>
    </Pane>
  );
}

function Missing({ session }: SessionProps): ReactNode {
  const indexing = useApi('sessions.status', {}).data?.phase === 'indexing';
  const home = <Button onClick={() => go({ screen: 'home' })}>Go to the findings</Button>;
  return (
    <>
      <Header title="Session" />
      {indexing ? (
        <Loading label="Indexing" />
      ) : (
        <Empty icon={SearchX} title="This session is not here" actions={home}>
          {session} has been forgotten, or belongs to a Claude folder that is not open.
        </Empty>
      )}
    </>
  );
}

export function SessionScreen({ session }: SessionProps): ReactNode {
  const painted = useFirstPaint(session);
  const selected = useRoute((route) => route.selection !== null);
  const { inspector, overview } = usePreferences();
  const panelRef = usePanelRef();
  useSessionWarmUp(session, painted);
  // A session that was just opened is known to the service a moment before it is in the list.
  const unlisted = useApi('sessions.list', {}).data?.every(({ id }) => id !== session);
  if (useApi('findings.list', unlisted ? { session } : null).error && unlisted) return <Missing session={session} />;
  return (
    <>
      <SessionHeader session={session} />
      {overview && (
        <div className={styles.overview} aria-busy={!painted}>
          <Boundary>{painted && <Overview session={session} />}</Boundary>
        </div>
      )}
      <Split
        name="inspector"
        panelRef={panelRef}
        pane={selected && inspector && <Inspector session={session} panelRef={panelRef} />}
      >
        <Views session={session} painted={painted} />
      </Split>
      <TextActions session={session} />
      {painted && FEATURES.map(({ id, Resident }) => Resident && <Resident key={id} session={session} />)}
    </>
  );
}
