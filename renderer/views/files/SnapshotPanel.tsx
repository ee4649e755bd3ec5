import { ChartGantt, FileQuestion, SquarePen } from 'lucide-react';
import type { ReactNode } from 'react';
import { desktop } from '#renderer/platform/index.ts';
import { useApi } from '#renderer/state/api.ts';
import type { EventProps } from '#renderer/state/feature.ts';
import { toastError } from '#renderer/state/toasts.ts';
import { Empty, IconButton, Loaded } from '#renderer/ui/index.ts';
import { ComparisonPane } from './ComparisonPane.tsx';
import { LocateProject } from './LocateProject.tsx';
import { openLifeline } from './places.ts';

/** What an event left the model holding, against the file as it is now. */
export function SnapshotPanel({ session, event }: EventProps): ReactNode {
  const query = useApi('files.snapshot', { session, event: event.id });
  return (
    <Loaded query={query} label="Reading the file">
      {(snapshot) => {
        if (!snapshot?.left) {
          return (
            <Empty icon={FileQuestion} title="No copy to compare">
              {snapshot?.message ?? 'This did not show the model the plain text of one file.'}
            </Empty>
          );
        }
        const { path, localPath, locate, left, right } = snapshot;
        const { native } = desktop;
        return (
          <ComparisonPane session={session} comparison={snapshot}>
            {locate && <LocateProject folder={locate} />}
            {native && localPath && right && (
              <IconButton
                icon={SquarePen}
                label="Open the file in an editor"
                onClick={() => native.openInEditor(localPath).catch(toastError)}
              />
            )}
            <IconButton
              icon={ChartGantt}
              label="Show its lifeline"
              onClick={() => openLifeline({ path, left: left.version.id })}
            />
          </ComparisonPane>
        );
      }}
    </Loaded>
  );
}
