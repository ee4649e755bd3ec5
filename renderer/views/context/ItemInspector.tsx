import { Copy, ListTree } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { go, useParam, usePlayhead } from '#renderer/state/navigation.ts';
import { copyText } from '#renderer/state/toasts.ts';
import {
  Button,
  CategoryChip,
  EvidenceBadge,
  Facts,
  IconButton,
  Inline,
  LinkButton,
  Loaded,
  Notice,
  Scroll,
  Section,
  SourceLink,
  TextBlock,
} from '#renderer/ui/index.ts';
import type { ItemDetail } from '#shared/api/context.ts';
import type { RequestInfo } from '#shared/context/requests.ts';
import { formatCount, formatPercent, plural } from '#shared/format.ts';
import styles from './Context.module.css';

function RequestLink({ request: { id, number } }: { request: RequestInfo }): ReactNode {
  return <LinkButton onClick={() => go({ at: id })}>request {formatCount(number)}</LinkButton>;
}

function caveat({ category, state, text, pictures }: ItemDetail): string | null {
  if (category === 'unrecorded') {
    return "This is the request's recorded size, less everything that the log accounts for. In older formats it holds the system prompt, the tool definitions and the instruction files. Its text is unknown.";
  }
  if (state === 'preview') return 'The output was too large to send. The model got only this preview.';
  if (state === 'cleared') return 'The result had been cleared by then. The model got only a placeholder.';
  return text === '' && pictures.length === 0 ? 'The log shows that this was sent, but has no text for it.' : null;
}

function Detail({ item, mark }: { item: ItemDetail; mark: string }): ReactNode {
  const { category, label, role, tokens, evidence, event, source, server, text, request, carried } = item;
  const note = caveat(item);
  const facts = {
    Category: <CategoryChip category={category} />,
    What: role,
    Server: server,
    Size: (
      <>
        {plural(tokens, 'token')}, {formatPercent(tokens / request.tokens)} of <RequestLink request={request} />
      </>
    ),
    Sent: carried && (
      <>
        {carried.requests === 1 ? 'once, in ' : `${formatCount(carried.requests)} times, from `}
        <RequestLink request={carried.first} />
        {carried.requests > 1 && ' to '}
        {carried.requests > 1 && <RequestLink request={carried.last} />}
      </>
    ),
    Evidence: <EvidenceBadge evidence={evidence} />,
    Source: source && <SourceLink source={source} event={event} />,
  };
  return (
    <Scroll label="Item">
      <h2 className={styles.title}>{label}</h2>
      <Facts facts={facts} />
      {event && (
        <Inline>
          <Button icon={ListTree} onClick={() => go({ selection: { kind: 'event', id: event } })}>
            Inspect its event
          </Button>
        </Inline>
      )}
      {note && <Notice>{note}</Notice>}
      {text !== '' && (
        <Section
          title="As the model saw it"
          actions={<IconButton icon={Copy} label="Copy the text" onClick={() => copyText(text, 'the text')} />}
        >
          <div data-event-id={event ?? undefined}>
            <TextBlock text={text} mark={mark} reveal />
          </div>
        </Section>
      )}
      {[...new Set(item.pictures)].map((picture) => (
        <img key={picture} className={styles.picture} src={picture} alt="As the model saw it" />
      ))}
    </Scroll>
  );
}

export function ItemInspector({ session, id }: SessionProps & { id: string }): ReactNode {
  const [mark] = useParam('context.filter', '');
  const query = useApi('context.item', { session, id, at: usePlayhead() });
  return <Loaded query={query}>{(item) => <Detail item={item} mark={mark} />}</Loaded>;
}
