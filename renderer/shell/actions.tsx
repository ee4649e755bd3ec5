import type { ReactNode } from 'react';
import { readDropped } from '#renderer/platform/dropped.ts';
import { call, desktop } from '#renderer/platform/index.ts';
import { queryClient } from '#renderer/state/api.ts';
import { go, useRoute } from '#renderer/state/navigation.ts';
import { toast } from '#renderer/state/toasts.ts';
import { confirm, Notice } from '#renderer/ui/index.ts';
import type { ForgetPlan, SessionSummary } from '#shared/api/sessions.ts';
import { plural } from '#shared/format.ts';
import { DEMO } from './projects.ts';

export async function openSession(reference: string): Promise<void> {
  go({ session: (await call('sessions.resolve', { session: reference })).id });
}

function showImported(sessions: SessionSummary[]): void {
  go({ session: sessions[0]?.id });
  if (sessions.length > 1) toast(`Opened ${plural(sessions.length, 'session')}`);
}

export async function importPath(path: string): Promise<void> {
  showImported(await call('sessions.import', { path }));
}

export async function importDropped(dropped: DataTransfer): Promise<void> {
  const { native } = desktop;
  if (native) for (const path of [...dropped.files].map(native.pathOfFile)) await importPath(path);
  else showImported(await call('sessions.receive', { files: await readDropped(dropped) }));
}

/** A browser has no picker for the serving machine's files, so there the path is typed. */
async function choosePath(kind: 'transcript' | 'folder', title: string, action: string): Promise<string | null> {
  const { native } = desktop;
  if (native) return kind === 'folder' ? native.chooseFolder() : native.chooseTranscript();
  let path = '';
  const body = (
    <>
      <p>The {kind}’s path on the machine where Afterimage runs:</p>
      <input data-autofocus aria-label="Path" spellCheck={false} onChange={(event) => (path = event.target.value)} />
    </>
  );
  return (await confirm({ title, body, action })) ? path.trim() : null;
}

export async function moveArchive(): Promise<void> {
  const folder = await choosePath('folder', 'Move the archive', 'Move');
  if (!folder) return;
  // A move that fails has started the service again too.
  const place = await call('settings.moveArchive', { folder }).finally(() => queryClient.invalidateQueries());
  toast(`Moved the archive to ${place}`);
}

export async function chooseAndImport(kind: 'transcript' | 'folder'): Promise<void> {
  const path = await choosePath(kind, `Open a ${kind}`, 'Open');
  if (path) await importPath(path);
}

/** Its findings tell its stories best. */
export async function openDemo(): Promise<void> {
  await call('demo.open', {});
  go({ screen: 'home', params: { project: DEMO, shelf: null, kind: null } });
}

function ForgetWarning({ sessions, remaining }: ForgetPlan): ReactNode {
  const gone = sessions.filter(({ fileState }) => fileState === 'deleted' || fileState === 'rewritten');
  return (
    <>
      <p>
        This erases {sessions.length === 1 ? `“${sessions[0]?.title}”` : plural(sessions.length, 'session')} from the
        archive and the search index, and keeps it from being indexed again. Claude Code’s own files are not touched.
      </p>
      {gone.length > 0 && (
        <Notice tone="danger">The archive holds the only whole copy of {plural(gone.length, 'transcript')}.</Notice>
      )}
      {remaining.length > 0 && (
        <Notice tone="warning">
          These will still hold some of the text:
          {remaining.map(({ kind, id, title }) => (
            <div key={kind + id}>
              {{ fork: 'Fork', draft: 'Report draft', 'damaged archive': 'Damaged archive' }[kind]}: {title}
            </div>
          ))}
        </Notice>
      )}
    </>
  );
}

export async function forget(target: { session: string } | { project: string }): Promise<void> {
  const plan = await call('sessions.planForget', target);
  const title = `Forget this ${'session' in target ? 'session' : 'project'}?`;
  if (!(await confirm({ title, body: <ForgetWarning {...plan} />, action: 'Forget', danger: true }))) return;
  if (plan.sessions.some(({ id }) => id === useRoute.getState().session)) go({ screen: 'home' });
  const { sessions } = await call('sessions.forget', target);
  await queryClient.resetQueries();
  toast(`Forgot ${plural(sessions.length, 'session')}`);
}
