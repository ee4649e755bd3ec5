import { editor, languages } from 'monaco-editor/editor/editor.api.js';
import EditorWorker from 'monaco-editor/editor/editor.worker.js?worker';
import 'monaco-editor/features/clipboard/register.js';
import 'monaco-editor/features/codicon/register.js';
import 'monaco-editor/features/diffEditor/register.js';
import 'monaco-editor/features/find/register.js';
import 'monaco-editor/languages/definitions/register.all.js';
import { readToken, useTheme } from '#renderer/theme/theme.ts';
import { baseName } from '#shared/transcript/paths.ts';

self.MonacoEnvironment = { getWorker: () => new EditorWorker() };

/** Monaco's own syntax colours fall short of 4.5:1 on a changed line. */
const SYNTAX = {
  light: { keyword: '6b35b8', string: '0f6238', number: '8a4200', type: '0b5c85', comment: '555b6a' },
  dark: { keyword: 'cdb0ff', string: '9fdcb4', number: 'f3c583', type: '8fd3f2', comment: 'b0b6c5' },
};

function applyTheme(): void {
  const theme = useTheme.getState();
  const { keyword, string, number, type, comment } = SYNTAX[theme];
  const tokens = {
    keyword,
    tag: keyword,
    metatag: keyword,
    string,
    regexp: string,
    'attribute.value': string,
    number,
    constant: number,
    variable: number,
    type,
    key: type,
    'attribute.name': type,
    comment,
  };
  editor.defineTheme('afterimage', {
    base: theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: readToken('--fg') },
      ...Object.entries(tokens).map(([token, foreground]) => ({ token, foreground })),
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
  const language = languages
    .getLanguages()
    .find(
      ({ extensions, filenames }) =>
        extensions?.some((end) => name.endsWith(end)) || filenames?.some((file) => file.toLowerCase() === name),
    );
  return language?.id ?? 'plaintext';
}
