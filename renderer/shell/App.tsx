import { type ReactNode, useState, useSyncExternalStore } from 'react';
import { connection } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import { useCommands } from '#renderer/state/commands.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { Confirmation } from '#renderer/ui/Dialog.tsx';
import { Boundary, Notice } from '#renderer/ui/index.ts';
import styles from './App.module.css';
import { appCommands, type Overlay } from './app-commands.ts';
import { KeysDialog } from './KeysDialog.tsx';
import { Split } from './Split.tsx';
import { Home } from './screens/Home.tsx';
import { Settings } from './screens/Settings.tsx';
import { Palette } from './search/Palette.tsx';
import { SearchScreen } from './search/SearchScreen.tsx';
import { SessionScreen } from './session/SessionScreen.tsx';
import { Sidebar } from './sidebar/Sidebar.tsx';
import { Toasts } from './Toasts.tsx';
import { useWindowWarmUp } from './warm-up.ts';

function Screen(): ReactNode {
  const screen = useRoute((route) => route.screen);
  const session = useRoute((route) => route.session);
  return (
    <Boundary key={session ?? screen}>
      {session && <SessionScreen session={session} />}
      {screen === 'home' && <Home />}
      {screen === 'search' && <SearchScreen />}
      {screen === 'settings' && <Settings />}
    </Boundary>
  );
}

function ConnectionNotice(): ReactNode {
  const state = useSyncExternalStore(connection.subscribe, connection.state);
  if (state === 'lost') return <Notice tone="warning">The service has stopped. Reconnecting…</Notice>;
  return (
    state === 'refused' && (
      <Notice tone="danger">The server has restarted. Open the new address that it printed.</Notice>
    )
  );
}

export function App(): ReactNode {
  const [overlay, setOverlay] = useState<Overlay>(null);
  const sidebar = usePreferences((preferences) => preferences.sidebar);
  const { isPending } = useApi('sessions.list', {});
  useCommands(appCommands(setOverlay));
  useWindowWarmUp();
  return (
    <div className={styles.main} data-ready={isPending ? undefined : ''}>
      <Split name="sidebar" pane={sidebar && <Sidebar />}>
        <main className={styles.main}>
          <ConnectionNotice />
          <Screen />
        </main>
      </Split>
      {overlay === 'palette' && <Palette onClose={() => setOverlay(null)} />}
      {overlay === 'keys' && <KeysDialog onClose={() => setOverlay(null)} />}
      <Confirmation />
      <Toasts />
    </div>
  );
}
