import type { ReactNode } from 'react';
import { FEATURES } from '#renderer/shell/features.ts';
import { Header } from '#renderer/shell/Header.tsx';
import { useAction, useApi } from '#renderer/state/api.ts';
import { usePreferences } from '#renderer/state/preferences.ts';
import { Boundary, Loaded, Section, Segmented } from '#renderer/ui/index.ts';
import type { PathMap, SettingsView } from '#shared/api/settings.ts';
import { ArchiveSettings } from './ArchiveSettings.tsx';
import { ListSetting } from './ListSetting.tsx';
import { Page } from './Page.tsx';

const THEME_OPTIONS = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

const singles = (values: string[]): string[][] => values.map((value) => [value]);

const pairs = (maps: PathMap[]): string[][] => maps.map(({ from, to }) => [from, to]);

function Lists({ settings }: { settings: SettingsView }): ReactNode {
  const { mutate } = useAction('settings.update');
  return (
    <>
      <ListSetting
        title="Claude folders"
        about="Where Claude Code keeps its transcripts: the folder that holds “projects”. Afterimage follows each one."
        fields={[{ label: 'Path of a Claude folder', folder: true }]}
        entries={singles(settings.roots)}
        active={singles(settings.activeRoots)}
        onChange={(entries, onSuccess) => mutate({ roots: entries.flat() }, { onSuccess })}
      />
      <ListSetting
        title="Path maps"
        about="For a project that has moved, or was recorded on another machine, in a container or under WSL."
        fields={[{ label: 'Recorded folder' }, { label: 'Where it is now', folder: true }]}
        entries={pairs(settings.maps)}
        active={pairs(settings.activeMaps)}
        onChange={(entries, onSuccess) =>
          mutate({ maps: entries.map(([from = '', to = '']) => ({ from, to })) }, { onSuccess })
        }
      />
      <ListSetting
        title="Redaction terms"
        about="Names and words to remove from every report, besides the secrets that are found by their form."
        fields={[{ label: 'A word or name' }]}
        entries={singles(settings.redactionTerms)}
        onChange={(entries, onSuccess) => mutate({ redactionTerms: entries.flat() }, { onSuccess })}
      />
    </>
  );
}

export function Settings(): ReactNode {
  const query = useApi('settings.get', {});
  const theme = usePreferences((preferences) => preferences.theme);
  return (
    <>
      <Header title="Settings" />
      <Page label="Settings">
        <Section title="Theme">
          <div>
            <Segmented
              label="Theme"
              value={theme}
              options={THEME_OPTIONS}
              onChange={(next) => usePreferences.setState({ theme: next })}
            />
          </div>
        </Section>
        <Loaded query={query}>
          {(settings) => (
            <>
              <Lists settings={settings} />
              <ArchiveSettings settings={settings} />
            </>
          )}
        </Loaded>
        {FEATURES.map(
          ({ id, Settings: Own }) =>
            Own && (
              <Boundary key={id}>
                <Own />
              </Boundary>
            ),
        )}
      </Page>
    </>
  );
}
