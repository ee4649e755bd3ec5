import { Archive, FlaskConical, FolderInput, GitFork, Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '#renderer/ui/index.ts';
import type { SessionSummary } from '#shared/api/sessions.ts';

export const FILE_STATES = {
  present: null,
  deleted: 'The transcript has been deleted. The archive still holds all of it.',
  moved: 'The transcript has moved since it was archived.',
  rewritten: 'The transcript has been shortened or rewritten. The archive still holds what it lost.',
};

export function DemoBadge(): ReactNode {
  return (
    <Badge tone="accent" icon={FlaskConical} title="Made up, to show what Afterimage does">
      demo
    </Badge>
  );
}

export function SessionBadges({ session }: { session: SessionSummary }): ReactNode {
  const { demo, foreign, forkOf, fileState } = session;
  // What became of a download is no news.
  const state = !foreign && FILE_STATES[fileState];
  return (
    <>
      {demo && <DemoBadge />}
      {foreign && (
        <Badge
          icon={Mail}
          title="Opened from a file. Nothing on this disk is read for it until you locate its project."
        >
          opened
        </Badge>
      )}
      {forkOf && (
        <Badge icon={GitFork} title="It starts as a copy of another session">
          fork
        </Badge>
      )}
      {state && (
        <Badge icon={fileState === 'moved' ? FolderInput : Archive} title={state}>
          {fileState}
        </Badge>
      )}
    </>
  );
}
