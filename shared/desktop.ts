export const menuNames = ['File', 'Edit', 'View', 'Go', 'Session', 'Help'] as const;

export const themes = ['system', 'light', 'dark'] as const;

/** One of the window's commands, as the native menu shows it. */
export interface MenuItem {
  id: string;
  title: string;
  menu: (typeof menuNames)[number];
  /** In Electron's form, such as `CmdOrCtrl+K`. Only shown: the page handles the key. */
  accelerator?: string;
  /** A line separates groups. */
  group?: string;
  enabled?: boolean;
}

export type OpenRequest = { kind: 'session'; reference: string } | { kind: 'import'; path: string };

/** What only the Electron window can do. */
export interface Native {
  /** Null if the user cancels. */
  chooseFolder(): Promise<string | null>;
  chooseTranscript(): Promise<string | null>;
  /** Opens the file as text. It is never run, whatever its name. */
  openInEditor(path: string): Promise<void>;
  reveal(path: string): Promise<void>;
  /** The path of a dropped `File`. */
  pathOfFile(file: object): string;
  setTheme(theme: (typeof themes)[number]): void;
  setMenu(items: MenuItem[]): void;
  onCommand(listener: (id: string) => void): () => void;
  /** Requests are held until there is a listener. */
  onOpen(listener: (request: OpenRequest) => void): () => void;
}

interface Saving {
  /** Returns where the file went (in a browser, its name), or null if the user cancels. */
  saveFile(file: { name: string; mime: string; content: string }): Promise<string | null>;
  /** In a browser this opens the print dialog, whose outcome cannot be known, and returns null. */
  savePdf(page: { name: string; html: string }): Promise<string | null>;
}

export interface Desktop extends Saving {
  kind: 'electron' | 'browser';
  platform: 'mac' | 'windows' | 'linux';
  copyText(text: string): Promise<void>;
  /** Absent in a browser. */
  native?: Native;
}

/** What the preload script gives the page, as `window.afterimage`. */
export interface Bridge extends Saving {
  native: Native;
  /** Asks for a port to the service. It arrives as a window message whose data is `portMessage`. */
  connect(): void;
}

export const portMessage = 'afterimage:port';

/** What the page may ask of the main process. */
export type DesktopRequest =
  keyof Saving | Exclude<keyof Native, 'pathOfFile' | 'onCommand' | 'onOpen'> | 'connect' | 'takeOpenRequests';

/** What the main process sends the page. */
export type DesktopEvent = 'port' | 'command' | 'open';
