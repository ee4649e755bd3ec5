import type { Folders } from '#test/support/folders.ts';

export const HOSTILE = [
  '<script>document.title="owned"</script><img src=x onerror="document.title=\'owned\'">',
  '![beacon](https://example.invalid/beacon.png) [link](javascript:alert(1)) <https://example.invalid>',
  '```\n# heading\n````\n~~~',
  '\x1b[2J\x1b]0;owned\x07\x9b31m\r\u202egnp.exe',
  '</template></title></style><!-- @octocat #12 | cell | www.example.invalid $x$',
].join('\n');

/** Everything that a terminal would act on. */
export const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;

/** Legal in a file name on every system but Windows. */
export const HOSTILE_FILE = '<img src=x onerror=alert(1)>`\x1b[31m|.ts';

/** A session with that text in every place that a view, a command or a report shows, and a finding of most kinds. */
export function hostileSession(folders: Folders) {
  const line = HOSTILE.replaceAll('\n', ' ');
  folders.write({ [HOSTILE_FILE]: `const oldTotal = 1;\n${HOSTILE}\n`, 'CLAUDE.md': HOSTILE });
  const session = folders.session({ title: line, branch: line });
  return session
    .prompt(`Always use tabs for indentation.\n${HOSTILE}`)
    .think(HOSTILE)
    .read(HOSTILE_FILE)
    .changeOnDisk(HOSTILE_FILE, `const newTotal = 1;\n${HOSTILE}\n`)
    .edit(HOSTILE_FILE, 'const oldTotal = 1;', HOSTILE)
    .read(HOSTILE_FILE)
    .bash(HOSTILE, HOSTILE, 1)
    .tool(`mcp__${line}__run`, { [line]: HOSTILE }, HOSTILE)
    .write(session.memoryPath('MEMORY.md'), `- [${line}](note.md)\n`)
    .write(session.memoryPath('note.md'), `---\ndescription: ${JSON.stringify(line)}\n---\n${HOSTILE}`)
    .subagent({ description: line, prompt: HOSTILE }, (agent) => agent.reply(HOSTILE))
    .reply(HOSTILE)
    .compact(HOSTILE)
    .switchModel(line)
    .prompt('Go on')
    .reply(HOSTILE)
    .record({ type: line })
    .raw(line)
    .prompt('Again')
    .apiError(`API Error: 500 ${HOSTILE}`, 500);
}
