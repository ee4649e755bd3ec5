import { editor, languages } from 'monaco-editor/editor/editor.api.js';
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
import 'monaco-editor/features/clipboard/register.js';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/diffEditor/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/languages/definitions/register.all.js';
import { readToken, useTheme } from '#renderer/theme/theme.ts';
import { isNotebook } from '#shared/transcript/notebook.ts';
import { baseName } from '#shared/transcript/paths.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Monaco's own syntax colours fall short of 4.5:1 on a changed line. */
const SYNTAX = {
  keyword: ['keyword', 'tag', 'metatag'],
  string: ['string', 'regexp', 'attribute.value'],
  number: ['number', 'constant', 'variable'],
  type: ['type', 'key', 'attribute.name'],
  comment: ['comment'],
};

function applyTheme(): void {
  const theme = useTheme.getState();
  editor.defineTheme('afterimage', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: readToken('--fg') },
      ...Object.entries(SYNTAX).flatMap(([colour, tokens]) =>
        tokens.map((token) => ({ token, foreground: readToken(`--syntax-${colour}`) })),
      ),
    ],
    colors: {
      'editor.background': readToken('--bg'),
      'editor.foreground': readToken('--fg'),
      'editorLineNumber.foreground': readToken('--fg-muted'),
      'editorLineNumber.activeForeground': readToken('--fg'),
      'diffEditor.insertedLineBackground': readToken('--success-soft'),
      'diffEditor.removedLineBackground': readToken('--danger-soft'),
      'diffEditor.insertedTextBackground': `${readToken('--success')}1c`,
      'diffEditor.removedTextBackground': `${readToken('--danger')}1c`,
      'diffEditor.unchangedRegionBackground': readToken('--bg-inset'),
      'diffEditor.unchangedRegionForeground': readToken('--fg-muted'),
      'diffEditor.unchangedRegionShadow': '#00000000',
      // Hatching means “never seen” here, so Monaco's own hatched filler is left blank.
      'diffEditor.diagonalFill': '#00000000',
      ...Object.fromEntries([1, 2, 3].map((depth) => [`editorBracketHighlight.foreground${depth}`, readToken('--fg')])),
      'editorBracketHighlight.unexpectedBracket.foreground': readToken('--fg'),
      'editorLineNumber.dimmedForeground': readToken('--fg-muted'),
      'scrollbar.shadow': '#00000000',
    },
  });
  editor.setTheme('afterimage');
}

applyTheme();
useTheme.subscribe(applyTheme);
void document.fonts.load(`12px ${readToken('--mono')}`).then(() => editor.remeasureFonts());

export function languageOf(path: string): string {
  const name = baseName(path).toLowerCase();
  // JSON's own mode brings a language server; JavaScript's colours serve as well.
  if (/\.json[cl5]?$/.test(name)) return 'javascript';
  // A notebook is shown as its cells.
  if (isNotebook(name)) return 'python';
  const language = languages
    .getLanguages()
    .find(
      ({ extensions, filenames }) =>
        extensions?.some((end) => name.endsWith(end)) || filenames?.some((file) => file.toLowerCase() === name),
    );
  return language?.id ?? 'plaintext';
}
