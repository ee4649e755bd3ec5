import { desktop } from '#renderer/platform/index.ts';
import { forget } from '#renderer/shell/actions.tsx';
import { FEATURES } from '#renderer/shell/features.ts';
import type { Command } from '#renderer/state/commands.ts';
import { go, select, useRoute } from '#renderer/state/navigation.ts';
import { showInspector, usePreferences } from '#renderer/state/preferences.ts';
import { copyText } from '#renderer/state/toasts.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';
import { resumeCommand } from '#shared/resume-command.ts';

function showDetails(session: string): void {
  showInspector();
  select({ kind: 'session', id: session });
}

function toggleInspector(session: string): void {
  if (useRoute.getState().selection) usePreferences.setState(({ inspector }) => ({ inspector: !inspector }));
  else showDetails(session);
}

/** A view with no filter of its own leaves it to the search screen. */
function find(): void {
  const filter = document.querySelector<HTMLInputElement>('[data-view] input[type=search]');
  filter?.focus();
  filter?.select();
  if (!filter) go({ screen: 'search' });
}

export const viewCommands = (session: string): Command[] => [
  ...FEATURES.map(({ id, title }, position) => ({
    id: `view.${id}`,
    title: `${title} view`,
    group: 'View',
    keys: String(position + 1),
    run: () => go({ view: id }),
  })),
  {
    id: 'pane.inspector',
    title: 'Show or hide the inspector',
    group: 'View',
    keys: 'Mod+I',
    run: () => toggleInspector(session),
  },
  {
    id: 'pane.overview',
    title: 'Show or hide the overview',
    group: 'View',
    keys: 'Shift+O',
    run: () => usePreferences.setState(({ overview }) => ({ overview: !overview })),
  },
  { id: 'find.view', title: 'Find in this view', group: 'Edit', keys: 'Mod+F', run: find },
  { id: 'pane.close', title: 'Clear the selection', group: 'View', keys: 'Escape', run: () => select(null) },
];

export function sessionCommands(summary: SessionSummary): Command[] {
  const { id, file, project, fileState } = summary;
  const { native } = desktop;
  const commands = [
    { id: 'session.details', title: 'Session details', run: () => showDetails(id) },
    {
      id: 'copy.resume',
      title: 'Copy the resume command',
      keys: 'Shift+R',
      run: () => copyText(resumeCommand(summary), 'the resume command'),
    },
    { id: 'copy.id', title: 'Copy the session id', run: () => copyText(id, 'the session id') },
    { id: 'copy.path', title: 'Copy the transcript’s path', run: () => copyText(file, 'the path') },
    ...(native && fileState !== 'deleted'
      ? [
          { id: 'transcript.reveal', title: 'Show the transcript in its folder', run: () => native.reveal(file) },
          { id: 'transcript.edit', title: 'Open the transcript in the editor', run: () => native.openInEditor(file) },
        ]
      : []),
    { id: 'forget.session', title: 'Forget this session…', run: () => forget({ session: id }) },
    { id: 'forget.project', title: 'Forget this project…', run: () => forget({ project }) },
  ];
  return commands.map((command) => ({ ...command, group: 'Session' }));
}
