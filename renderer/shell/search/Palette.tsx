import { Command as Menu } from 'cmdk';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { sessionMatches } from '#renderer/shell/sidebar/session-rows.ts';
import { useApi } from '#renderer/state/api.ts';
import { runCommand, useCommandList } from '#renderer/state/commands.ts';
import { go } from '#renderer/state/navigation.ts';
import { Modal } from '#renderer/ui/Dialog.tsx';
import { Keys, Spinner } from '#renderer/ui/index.ts';
import { formatAgo } from '#shared/format.ts';
import { baseName } from '#shared/transcript/paths.ts';
import { Hit, hitKey, openHit } from './Hit.tsx';
import styles from './search.module.css';
import { useSearch } from './useSearch.ts';

const SESSIONS = 5;
const HITS = 20;

/** Every command, sessions by title, and the text of all sessions. */
export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const [text, setText] = useState('');
  const words = text.toLowerCase().split(/\s+/);
  const commands = useCommandList().filter(
    ({ id, group, title }) =>
      id !== 'screen.palette' && words.every((word) => `${group} ${title}`.toLowerCase().includes(word)),
  );
  const sessions = (useApi('sessions.list', {}).data ?? [])
    .filter((session) => text && sessionMatches(session, text))
    .slice(0, SESSIONS);
  const { hits, searching, more, error } = useSearch({ text, limit: HITS }, HITS);
  // The dialog hands the focus back as it closes, which must come before whatever the choice does with it.
  const choose = (action: () => unknown) => (): void => {
    flushSync(onClose);
    action();
  };
  const outcome =
    error?.message ?? (hits.length === 0 ? 'No matches' : more || hits.length > HITS ? 'More matches' : '');
  return (
    <Modal title="Command palette" width={660} onClose={onClose}>
      <Menu label="Search or run a command" className={styles.palette} shouldFilter={false} vimBindings={false} loop>
        <Menu.Input
          data-autofocus
          value={text}
          onValueChange={setText}
          placeholder="Search every session, or run a command"
        />
        <Menu.List label="Results">
          {[...Map.groupBy(commands, ({ group }) => group)].map(([group, members]) => (
            <Menu.Group key={group} heading={group} value={`commands:${group}`}>
              {members.map(({ id, title, keys }) => (
                <Menu.Item key={id} value={id} className={styles.item} onSelect={choose(() => runCommand(id))}>
                  <span className="truncate">{title}</span>
                  {keys && <Keys keys={keys} />}
                </Menu.Item>
              ))}
            </Menu.Group>
          ))}
          {sessions.length > 0 && (
            <Menu.Group heading="Sessions">
              {sessions.map(({ id, title, project, ended }) => (
                <Menu.Item key={id} value={id} className={styles.item} onSelect={choose(() => go({ session: id }))}>
                  <span className="truncate">{title}</span>
                  <span className="muted small numeric">{`${baseName(project)} · ${formatAgo(ended)}`}</span>
                </Menu.Item>
              ))}
            </Menu.Group>
          )}
          {text && (
            <Menu.Group heading="In all sessions">
              <Menu.Item
                value="search"
                className={styles.item}
                onSelect={choose(() => go({ screen: 'search', params: { q: text } }))}
              >
                <span className="truncate">Show all results for “{text}”</span>
                <span className="muted small numeric" aria-busy={searching}>
                  {searching ? <Spinner /> : outcome}
                </span>
              </Menu.Item>
              {hits.slice(0, HITS).map((hit) => (
                <Menu.Item key={hitKey(hit)} value={hitKey(hit)} onSelect={choose(() => openHit(hit))}>
                  <Hit hit={hit} />
                </Menu.Item>
              ))}
            </Menu.Group>
          )}
        </Menu.List>
      </Menu>
    </Modal>
  );
}
