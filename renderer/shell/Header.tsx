import { ArrowLeft, ArrowRight, PanelLeft } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { runCommand, useCommandList } from '#renderer/state/commands.ts';
import { IconButton } from '#renderer/ui/index.ts';
import styles from './App.module.css';

type CommandButtonProps = Omit<Parameters<typeof IconButton>[0], 'label' | 'keys'> & { command: string };

/** A command's button, with its title and its keys in the tooltip. */
export function CommandButton({ command: id, ...rest }: CommandButtonProps): ReactNode {
  const command = useCommandList((commands) => commands.find((each) => each.id === id));
  return <IconButton label={command?.title ?? ''} keys={command?.keys} onClick={() => runCommand(id)} {...rest} />;
}

/** The bar across the top of every screen. */
export function Header({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  useEffect(() => {
    document.title = `${title} – Afterimage`;
  }, [title]);
  return (
    <header className={styles.header}>
      <div className={styles.buttons}>
        <CommandButton command="pane.sidebar" icon={PanelLeft} />
        <CommandButton command="history.back" icon={ArrowLeft} />
        <CommandButton command="history.forward" icon={ArrowRight} />
      </div>
      <h1 className="truncate" title={title}>
        {title}
      </h1>
      {children}
    </header>
  );
}
