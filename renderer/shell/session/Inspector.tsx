import { MoveHorizontal, X } from 'lucide-react';
import { type ReactNode, type RefObject, useEffect } from 'react';
import type { PanelImperativeHandle } from 'react-resizable-panels';
import { FEATURES } from '#renderer/shell/features.ts';
import { CommandButton } from '#renderer/shell/Header.tsx';
import { useCommands } from '#renderer/state/commands.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { Boundary, Empty } from '#renderer/ui/index.ts';
import { EventInspector } from './EventInspector.tsx';
import styles from './Session.module.css';
import { SessionDetails } from './SessionDetails.tsx';

const INSPECTORS = new Map(FEATURES.flatMap(({ inspectors = {} }) => Object.entries(inspectors))).set(
  'session',
  SessionDetails,
);

/** If the inspector took the focus with it as it closed, the view gets it. */
function returnFocus(): void {
  const view = document.querySelector<HTMLElement>('[data-view]');
  if (document.activeElement === document.body) (view?.querySelector<HTMLElement>('[role=grid]') ?? view)?.focus();
}

export function Inspector({
  session,
  panelRef,
}: SessionProps & { panelRef: RefObject<PanelImperativeHandle | null> }): ReactNode {
  const { kind = '', id = '' } = useRoute((route) => route.selection) ?? {};
  const widen = (): void => {
    const wide = (panelRef.current?.getSize().asPercentage ?? 0) > 64;
    panelRef.current?.resize(wide ? `${usePreferences.getState().inspectorShare}%` : '65%');
  };
  useCommands([
    { id: 'pane.widen', title: 'Widen or narrow the inspector', group: 'View', keys: 'Shift+I', run: widen },
  ]);
  useEffect(() => returnFocus, []);
  const buttons = (
    <>
      <CommandButton command="pane.widen" icon={MoveHorizontal} />
      <CommandButton command="pane.close" icon={X} />
    </>
  );
  const Content = INSPECTORS.get(kind);
  return (
    <aside aria-label="Inspector" className={styles.inspector} data-pane>
      {kind === 'event' ? (
        <EventInspector session={session} id={id} buttons={buttons} />
      ) : (
        <>
          <div className={styles.bar}>
            <span className={styles.caption}>Inspector</span>
            {buttons}
          </div>
          <Boundary key={kind} resetKey={id}>
            {Content ? <Content session={session} id={id} /> : <Empty title="Nothing to show for this selection" />}
          </Boundary>
        </>
      )}
    </aside>
  );
}
