import { editor, Range } from 'monaco-editor/editor/editor.api.js';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { readToken } from '#renderer/theme/theme.ts';
import styles from './diff.module.css';
import { languageOf } from './setup.ts';
import type { DiffProps, DiffSide } from './types.ts';

const OPTIONS: editor.IStandaloneDiffEditorConstructionOptions = {
  readOnly: true,
  domReadOnly: true,
  automaticLayout: true,
  contextmenu: false,
  fontFamily: readToken('--mono'),
  fontSize: 12,
  lineHeight: 18,
  lineNumbersMinChars: 4,
  minimap: { enabled: false },
  glyphMargin: false,
  folding: false,
  scrollBeyondLastLine: false,
  renderLineHighlight: 'none',
  renderOverviewRuler: false,
  renderGutterMenu: false,
  renderMarginRevertIcon: false,
  ignoreTrimWhitespace: false,
  renderSideBySideInlineBreakpoint: 720,
  lineDecorationsWidth: 16,
  overviewRulerLanes: 0,
  overviewRulerBorder: false,
  matchBrackets: 'never',
  unusualLineTerminators: 'off',
  scrollbar: { verticalScrollbarSize: 8, horizontalScrollbarSize: 8, alwaysConsumeMouseWheel: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

function annotate(pane: editor.ICodeEditor, { label, lineNumbers, unseen = [] }: DiffSide): () => void {
  pane.updateOptions({
    ariaLabel: label,
    lineNumbers: (line) => String(lineNumbers ? (lineNumbers[line - 1] ?? '') : line),
  });
  const marks = pane.createDecorationsCollection(
    unseen.map(([from, to]) => ({
      range: new Range(from, 1, to, 1),
      options: { isWholeLine: true, className: styles.unseen },
    })),
  );
  // The diff editor blanks its panes' names whenever it changes between one column and two.
  const renaming = pane.onDidChangeConfiguration(() => {
    if (pane.getOption(editor.EditorOption.ariaLabel) === '') pane.updateOptions({ ariaLabel: label });
  });
  return () => {
    marks.clear();
    renaming.dispose();
  };
}

/** The comparison is cancelled first: it fails if its texts vanish while it runs. */
function release(comparison: editor.IDiffEditorViewModel | null): void {
  comparison?.dispose();
  comparison?.model.original.dispose();
  comparison?.model.modified.dispose();
}

export function MonacoDiff({ path, original, modified }: DiffProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const shown = useRef<editor.IDiffEditorViewModel | null>(null);
  const [diff, setDiff] = useState<editor.IStandaloneDiffEditor | null>(null);

  useEffect(() => {
    if (!host.current) return;
    const created = editor.createDiffEditor(host.current, OPTIONS);
    setDiff(created);
    return () => {
      created.dispose();
      release(shown.current);
    };
  }, []);

  useEffect(() => {
    if (!diff) return;
    const model = (text: string): editor.ITextModel =>
      editor.createModel(text.replaceAll('\r\n', '\n'), languageOf(path));
    // A save of the same file keeps the reader's place.
    const place = diff.getOriginalEditor().getValue() === original.text ? diff.saveViewState() : null;
    diff.updateOptions({ hideUnchangedRegions: { enabled: original.text !== modified.text } });
    const previous = shown.current;
    shown.current = diff.createViewModel({ original: model(original.text), modified: model(modified.text) });
    diff.setModel(shown.current);
    release(previous);
    if (place) diff.restoreViewState(place);
    else diff.revealFirstDiff();
  }, [diff, path, original.text, modified.text]);

  useEffect(() => {
    if (!diff) return;
    const undo = [annotate(diff.getOriginalEditor(), original), annotate(diff.getModifiedEditor(), modified)];
    return () => {
      for (const clear of undo) clear();
    };
  });

  return <div ref={host} className={styles.editor} />;
}
