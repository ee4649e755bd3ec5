/** Quotes and backslashes are escaped outside the quotes, which sh, zsh and fish all read alike. */
const posixWord = (text: string): string => (/^[\w./-]+$/.test(text) ? text : `'${text.replace(/['\\]/g, "'\\$&'")}'`);

/** PowerShell takes curly quotes for straight ones. */
const powerShellWord = (text: string): string =>
  /^[\w-]+$/.test(text) ? text : `'${text.replace(/['‘’‚‛]/g, '$&$&')}'`;

/** What to paste into a shell to carry a session on. Claude Code finds a session only from its own folder. */
export function resumeCommand({ id, cwd }: { id: string; cwd: string | null }): string {
  // A terminal acts on control characters, quoted or not.
  const printable = (text: string): string => text.replace(/\p{Cc}/gu, '');
  const [session, folder] = [printable(id), printable(cwd ?? '')];
  if (/^(?:[A-Za-z]:|\\\\)/.test(folder)) {
    return `Set-Location -LiteralPath ${powerShellWord(folder)}; claude --resume ${powerShellWord(session)}`;
  }
  return `${folder && `cd ${posixWord(folder)} && `}claude --resume ${posixWord(session)}`;
}
