import type { Session } from '#shared/context/types.ts';
import { fixture } from './fixture.ts';
import { SESSION, writeTranscript } from './records.ts';

/** A session of exactly these bytes, through the real archive. */
export async function opened(content: string | Uint8Array) {
  const folders = fixture();
  const file = writeTranscript(folders, content);
  const service = await folders.open();
  const { sessions } = service.context;
  const session = sessions.open(SESSION);
  return { folders, file, service, sessions, session, history: session.history };
}

export const textsOf = ({ history }: Session, kind: string) =>
  history.events.filter((event) => event.kind === kind).map((event) => history.text(event));

/** The texts of the messages that a request carried. */
export function carried({ replay }: Session, id: string) {
  const request = replay.request(id);
  if (!request) throw new Error(`No request ${id}`);
  return replay.items(request).flatMap(({ item }) => (item.section === 'messages' ? replay.text(item) : []));
}
