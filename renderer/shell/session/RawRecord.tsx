import { Copy } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { EventProps } from '#renderer/state/feature.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { copyText } from '#renderer/state/toasts.ts';
import { Checkbox, IconButton, Loaded, Scroll, Section, TextBlock } from '#renderer/ui/index.ts';
import type { Source } from '#shared/transcript/types.ts';

/** A damaged line, or one that holds two records, is left as it is. */
function indented(line: string): string {
  try {
    return JSON.stringify(JSON.parse(line), null, 2);
  } catch {
    return line;
  }
}

function Line({
  session,
  id,
  source,
  indent,
}: {
  session: string;
  id: string;
  source?: Source;
  indent: boolean;
}): ReactNode {
  const query = useApi('timeline.line', { session, event: id });
  const mark = useRoute(({ params }) => params.mark);
  const line = query.data ?? '';
  const text = useMemo(() => (indent ? indented(line) : line), [line, indent]);
  const copy = <IconButton icon={Copy} label="Copy the line as written" onClick={() => copyText(line, 'the record')} />;
  return (
    <Section title={source ? `Line ${source.line}` : 'Its result'} actions={copy}>
      <Loaded query={query}>{() => <TextBlock text={text} mark={mark} />}</Loaded>
    </Section>
  );
}

export function RawRecord({ session, event }: EventProps): ReactNode {
  const [indent, setIndent] = useState(true);
  return (
    <Scroll label="Raw record">
      <Checkbox checked={indent} onChange={setIndent}>
        Indent the JSON
      </Checkbox>
      <Line session={session} id={event.id} source={event.source} indent={indent} />
      {event.result && <Line session={session} id={event.result} indent={indent} />}
    </Scroll>
  );
}
