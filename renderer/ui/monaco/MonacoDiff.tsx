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
  return () => marks.clear();
}

export default function MonacoDiff({ path, original, modified }: DiffProps): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const [diff, setDiff] = useState<editor.IStandaloneDiffEditor | null>(null);

  useEffect(() => {
    if (!host.current) return;
    const created = editor.createDiffEditor(host.current, OPTIONS);
    setDiff(created);
    return () => release(created, () => created.dispose());
  }, []);

  useEffect(() => {
    if (!diff) return;
    const model = (text: string): editor.ITextModel =>
      editor.createModel(text.replaceAll('\r\n', '\n'), languageOf(path));
    // A save of the same file keeps the reader's place.
    const place = diff.getOriginalEditor().getValue() === original.text ? diff.saveViewState() : null;
    diff.updateOptions({ hideUnchangedRegions: { enabled: original.text !== modified.text } });
    release(diff, () => diff.setModel({ original: model(original.text), modified: model(modified.text) }));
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

/** Models outlive their editor unless disposed, and may be disposed only once `detach` has taken them out of it. */
function release(diff: editor.IStandaloneDiffEditor, detach: () => void): void {
  const models = diff.getModel();
  detach();
  models?.original.dispose();
  models?.modified.dispose();
}
