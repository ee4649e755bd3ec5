import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useRoute } from '#renderer/state/navigation.ts';
import { Button, EvidenceBadge, Inline, Loaded, Scroll, Section, TextBlock } from '#renderer/ui/index.ts';
import { baseName } from '#shared/transcript/paths.ts';

/** A memory or plan file in which a search found its text. `id` is its path. */
export function SideFile({ id }: SessionProps & { id: string }): ReactNode {
  const mark = useRoute(({ params }) => params.mark);
  const query = useApi('search.sideFile', { file: id, text: mark ?? '' }, { keepPrevious: false });
  return (
    <Scroll label="Archived file">
      <Section
        title={baseName(id)}
        hint={query.data?.current === false ? 'an earlier version, since changed or deleted' : 'as last archived'}
      >
        <TextBlock text={id} prose />
        <Loaded query={query}>{({ text }) => <TextBlock text={text} mark={mark} reveal />}</Loaded>
      </Section>
    </Scroll>
  );
}

/** `id` is the change's time, a colon and the file's path. */
export function ObservedChange({ id }: SessionProps & { id: string }): ReactNode {
  const path = id.slice(id.indexOf(':') + 1);
  return (
    <Scroll label="Observed memory change">
      <Section title={baseName(path)} actions={<EvidenceBadge evidence="inferred" />}>
        <TextBlock text={path} />
        <p>
          This memory file changed on disk while the session ran, and no record shows a write to it. Claude Code
          extracts memories in the background without logging it; an edit by hand or by another session looks the same.
        </p>
        <Inline>
          <Button onClick={() => go({ view: 'memory' })}>Open the Memory view</Button>
        </Inline>
      </Section>
    </Scroll>
  );
}
