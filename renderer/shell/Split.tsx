import { type ReactNode, type RefObject, useState } from 'react';
import { Group, type GroupProps, Panel, type PanelImperativeHandle, Separator } from 'react-resizable-panels';
import { usePreferences } from '#renderer/state/preferences.ts';
import styles from './App.module.css';

const SIZES = {
  sidebar: { minSize: 180, maxSize: 480 },
  inspector: { minSize: 300, maxSize: '75%' },
};

interface SidePaneProps {
  name: keyof typeof SIZES;
  panelRef?: RefObject<PanelImperativeHandle | null>;
  children: ReactNode;
}

function SidePane({ name, panelRef, children }: SidePaneProps): ReactNode {
  const [share] = useState(() => usePreferences.getState()[`${name}Share`]);
  return (
    <Panel id={name} panelRef={panelRef} defaultSize={`${share}%`} {...SIZES[name]}>
      {children}
    </Panel>
  );
}

/** `children` beside a pane that can be resized and that remembers its width. A false `pane` is closed. */
export function Split({ pane, children, ...side }: SidePaneProps & { pane: ReactNode }): ReactNode {
  const { name } = side;
  const divider = <Separator className={styles.divider} aria-label={`Resize the ${name}`} />;
  const sidePane = <SidePane {...side}>{pane}</SidePane>;
  const remember: GroupProps['onLayoutChanged'] = ({ [name]: share }, { isUserInteraction }) => {
    if (isUserInteraction && share) usePreferences.setState({ [`${name}Share`]: share });
  };
  return (
    <Group onLayoutChanged={remember} style={{ flex: 1, minHeight: 0 }}>
      {pane && name === 'sidebar' && sidePane}
      {pane && name === 'sidebar' && divider}
      <Panel id={`beside-${name}`} minSize={200}>
        {children}
      </Panel>
      {pane && name === 'inspector' && divider}
      {pane && name === 'inspector' && sidePane}
    </Group>
  );
}
