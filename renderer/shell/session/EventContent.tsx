import type { ReactNode } from 'react';
import { useApi } from '#renderer/state/api.ts';
import type { SessionProps } from '#renderer/state/feature.ts';
import { useRoute } from '#renderer/state/navigation.ts';
import { DiffLines } from '#renderer/ui/InlineDiff.tsx';
import { Facts, FindingCard, Markdown, Notice, Scroll, Section, TextBlock } from '#renderer/ui/index.ts';
import type { EventBody, EventDetail, EventInfo } from '#shared/api/timeline.ts';
import { formatDate, formatDuration, formatTime, plural } from '#shared/format.ts';
import { literalPattern } from '#shared/timeline/matches.ts';
import styles from './Session.module.css';

/** Past these sizes, plain text in portions is shown instead. */
const MAX_MARKDOWN = 40_000;
const MAX_DIFF_LINES = 1500;

const PROSE = new Set(['prompt', 'task', 'reply', 'thinking', 'summary']);

function whyEmpty({ kind }: EventInfo): string {
  if (kind === 'thinking') return 'The log has only a signature for this thinking, not its text.';
  if (kind === 'image') return 'The log has no picture that can be shown here.';
  return kind === 'result' ? 'No output.' : 'This record has no text. Its fields are under “Raw record”.';
}

function Body({ body: { event, text, pictures, spilled }, mark }: { body: EventBody; mark?: string }): ReactNode {
  const marked = mark !== undefined && literalPattern(mark).test(text);
  const markdown = (event.kind === 'reply' || event.kind === 'summary') && !marked && text.length < MAX_MARKDOWN;
  return (
    <>
      {text && (
        <div data-event-id={event.id}>
          {markdown ? (
            <Markdown text={text} />
          ) : (
            <TextBlock text={text} mark={mark} prose={PROSE.has(event.kind)} reveal />
          )}
        </div>
      )}
      {pictures.map((picture, position) => (
        <img key={position} src={picture} alt="As the model was sent it" className={styles.image} />
      ))}
      {!text && pictures.length === 0 && <p className="muted">{whyEmpty(event)}</p>}
      {spilled !== null && (
        <>
          <Notice>The model saw only the preview above. This is the whole output, from its side file.</Notice>
          <TextBlock text={spilled} mark={mark} reveal={!marked} />
        </>
      )}
    </>
  );
}

function ToolCall({ detail, mark }: { detail: EventDetail; mark?: string }): ReactNode {
  const { diff, partner } = detail;
  const [call, result] = detail.event.kind === 'result' ? [partner, detail] : [detail, partner];
  const took =
    call?.event.time && result?.event.time
      ? `after ${formatDuration(Math.max(0, result.event.time - call.event.time))}`
      : undefined;
  const asDiff =
    diff && diff.length > 0 && diff.length < MAX_DIFF_LINES && !(mark && call && literalPattern(mark).test(call.text));
  return (
    <>
      {call && (
        <Section title={asDiff ? 'Change' : 'Input'}>
          {asDiff ? (
            <div data-event-id={call.event.id}>
              <DiffLines lines={diff} />
            </div>
          ) : (
            <Body body={call} mark={mark} />
          )}
        </Section>
      )}
      <Section title="Result" hint={took}>
        {result ? <Body body={result} mark={mark} /> : <p className="muted">The log has no result for this call.</p>}
      </Section>
    </>
  );
}

/** The whole event: the findings that rest on it, its text, and where and when it happened. */
export function EventContent({ session, detail }: SessionProps & { detail: EventDetail }): ReactNode {
  const mark = useRoute(({ params }) => params.mark ?? params['timeline.text']);
  const { event, partner, model } = detail;
  const { kind, label, source, time, turn, agent, chars, environment, toolUseId } = event;
  const findings = useApi('findings.list', { session }).data?.filter(({ events }) =>
    events.some((id) => id === event.id || id === partner?.event.id),
  );
  const facts = {
    Time: time !== null && `${formatDate(time)} ${formatTime(time)}`,
    Turn: agent === null && turn > 0 && turn,
    Subagent: agent,
    Model: model,
    Size: chars > 0 && plural(chars, 'character'),
    Folder: environment.cwd,
    Branch: environment.branch,
    'Claude Code': environment.version,
  };
  return (
    <Scroll label="Event">
      {findings?.map((finding) => (
        <FindingCard key={finding.id} finding={finding} />
      ))}
      {kind === 'damaged' && (
        <Notice tone="danger">
          Line {source.line} could not be read as a record: {label}. The rest of the file is unaffected.
        </Notice>
      )}
      {kind === 'unknown' && <Notice>Afterimage has not met this type of record, so it is shown as it is.</Notice>}
      {toolUseId !== undefined || kind === 'result' ? (
        <ToolCall detail={detail} mark={mark} />
      ) : (
        <Body body={detail} mark={mark} />
      )}
      <Section title="Details">
        <Facts facts={facts} />
      </Section>
    </Scroll>
  );
}
