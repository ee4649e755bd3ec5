import { FolderOpen, FolderSearch } from 'lucide-react';
import { type FormEvent, type ReactNode, useId, useState } from 'react';
import { desktop } from '#renderer/platform/index.ts';
import { useAction, useApi } from '#renderer/state/api.ts';
import { Button, Dialog, IconButton } from '#renderer/ui/index.ts';
import styles from './files.module.css';

const TITLE = 'Locate this project';
const ABSOLUTE = String.raw`\s*(/|[A-Za-z]:|\\\\).*`;

function LocateDialog({ folder, onClose }: { folder: string; onClose(): void }): ReactNode {
  const maps = useApi('settings.get', {}).data?.maps;
  const update = useAction('settings.update');
  const [place, setPlace] = useState('');
  const form = useId();
  const save = (submit: FormEvent): void => {
    submit.preventDefault();
    const others = maps?.filter(({ from }) => from !== folder);
    if (others) update.mutate({ maps: [...others, { from: folder, to: place.trim() }] }, { onSuccess: onClose });
  };
  const browse = async (): Promise<void> => setPlace((await desktop.native?.chooseFolder()) ?? place);
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form} disabled={!maps}>
        Use this folder
      </Button>
    </>
  );
  return (
    <Dialog title={TITLE} actions={actions} onClose={onClose}>
      <p>
        The session knew it as <span className={`${styles.wraps} mono`}>{folder}</span>. Where is it on this machine?
        The folder is only read, and Settings lists the choice.
      </p>
      <form id={form} className={styles.locate} onSubmit={save}>
        <input
          data-autofocus
          required
          aria-label="The folder now"
          placeholder="The full path of the folder"
          title="A full path, from the root or the drive"
          pattern={ABSOLUTE}
          spellCheck={false}
          value={place}
          onChange={({ target }) => setPlace(target.value)}
        />
        {desktop.native && (
          <Button icon={FolderOpen} onClick={browse}>
            Browse
          </Button>
        )}
      </form>
    </Dialog>
  );
}

/** Maps a recorded folder to where it is now. */
export function LocateProject({ folder, compact = false }: { folder: string; compact?: boolean }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      {compact ? (
        <IconButton icon={FolderSearch} label={TITLE} onClick={() => setOpen(true)} />
      ) : (
        <Button icon={FolderSearch} onClick={() => setOpen(true)}>
          {TITLE}
        </Button>
      )}
      {open && <LocateDialog folder={folder} onClose={() => setOpen(false)} />}
    </>
  );
}
