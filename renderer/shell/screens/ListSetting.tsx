import { FolderOpen, Plus, X } from 'lucide-react';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { desktop } from '#renderer/platform/index.ts';
import { Badge, Button, IconButton, Section } from '#renderer/ui/index.ts';
import styles from './screens.module.css';

interface ListSettingProps {
  title: string;
  about: string;
  /** An entry is one value for each field. */
  fields: { label: string; folder?: boolean }[];
  entries: string[][];
  /** Those in force, of which some come from elsewhere and cannot be removed here. */
  active?: string[][];
  /** `done` is called once the change is saved. */
  onChange(entries: string[][], done?: () => void): void;
}

const textOf = (entry: string[]): string => entry.join(' → ');

export function ListSetting({ title, about, fields, entries, active = [], onChange }: ListSettingProps): ReactNode {
  const blank = fields.map(() => '');
  const [draft, setDraft] = useState(blank);
  const without = (text: string): string[][] => entries.filter((entry) => textOf(entry) !== text);
  const saved = entries.map(textOf);
  const all = [...new Set([...active.map(textOf), ...saved])];
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const entry = draft.map((value) => value.trim());
    onChange([...without(textOf(entry)), entry], () => setDraft(blank));
  };
  const browse = async (position: number): Promise<void> => {
    const folder = await desktop.native?.chooseFolder();
    if (folder) setDraft(draft.with(position, folder));
  };
  return (
    <Section title={title}>
      <p className="muted small">{about}</p>
      {all.length > 0 && (
        <div className={styles.entries}>
          {all.map((text) => (
            <div key={text} className={styles.entry}>
              <code>{text}</code>
              {saved.includes(text) ? (
                <IconButton icon={X} label={`Remove ${text}`} onClick={() => onChange(without(text))} />
              ) : (
                <Badge title="It is the default, or comes from the command line or the demo">
                  default or command line
                </Badge>
              )}
            </div>
          ))}
        </div>
      )}
      <form className={styles.entry} aria-label={title} onSubmit={add}>
        {fields.flatMap(({ label, folder }, position) => [
          <input
            key={label}
            aria-label={label}
            placeholder={label}
            spellCheck={false}
            value={draft[position]}
            onChange={(event) => setDraft(draft.with(position, event.target.value))}
          />,
          folder && desktop.native && (
            <IconButton key="browse" icon={FolderOpen} label="Choose a folder" onClick={() => browse(position)} />
          ),
        ])}
        <Button type="submit" icon={Plus} disabled={draft.some((value) => value.trim() === '')}>
          Add
        </Button>
      </form>
    </Section>
  );
}
