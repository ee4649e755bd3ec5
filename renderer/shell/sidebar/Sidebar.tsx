import { Command, Keyboard, type LucideIcon, Radar, Search, Settings } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '#renderer/shell/Header.tsx';
import { runCommand } from '#renderer/state/commands.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { Keys, Spacer } from '#renderer/ui/index.ts';
import { IndexProgress } from './IndexProgress.tsx';
import { SessionFindings } from './SessionFindings.tsx';
import { SessionList } from './SessionList.tsx';
import styles from './Sidebar.module.css';

function ScreenLink({
  screen,
  icon: Icon,
  children,
}: {
  screen: string;
  icon: LucideIcon;
  children: ReactNode;
}): ReactNode {
  const current = useRoute((route) => route.screen === screen);
  return (
    <button type="button" className={styles.link} aria-current={current} onClick={() => runCommand(`screen.${screen}`)}>
      <Icon size={14} />
      {children}
    </button>
  );
}

export function Sidebar(): ReactNode {
  const session = useRoute((route) => route.session);
  return (
    <nav aria-label="Sessions and findings" className={styles.sidebar} data-pane>
      <div className={styles.brand}>
        <span className={styles.logo} />
        Afterimage
      </div>
      <div className={styles.links}>
        <ScreenLink screen="home" icon={Radar}>
          Findings
        </ScreenLink>
        <ScreenLink screen="search" icon={Search}>
          Search
        </ScreenLink>
        <ScreenLink screen="palette" icon={Command}>
          Commands
          <Spacer />
          <Keys keys="Mod+K" />
        </ScreenLink>
      </div>
      <SessionList />
      {session && <SessionFindings key={session} session={session} />}
      <div className={styles.footer}>
        <IndexProgress />
        <CommandButton command="help.keys" icon={Keyboard} />
        <CommandButton command="settings.open" icon={Settings} />
      </div>
    </nav>
  );
}
