import { homedir, userInfo } from 'node:os';
import type { ServiceContext } from '#electron/service/types.ts';
import { isDistinctive } from '#shared/report/redaction/known.ts';
import { findSecrets } from '#shared/report/redaction/redactor.ts';
import { RULES } from '#shared/report/redaction/rules.ts';
import { sessionSecrets } from '#shared/report/redaction/session-secrets.ts';
import type { Secret } from '#shared/report/redaction/span.ts';

/** What these sessions show to be secret. One that is no longer in the archive has nothing to add. */
export function secretsOfSessions({ sessions }: ServiceContext, ids: readonly string[]): Secret[] {
  const held = sessions.list().filter(({ id }) => ids.includes(id));
  return held.flatMap(({ id }) => sessionSecrets(sessions.open(id).history));
}

function accountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no account.
    return '';
  }
}

/** The user's terms, account name and home folder, which need not lie under /home or /Users. */
export function secretsOfUser(context: ServiceContext): Secret[] {
  const home = homedir();
  const named = findSecrets(home, RULES);
  const folders = (named.length > 0 ? [] : [home, home.replace(/[^A-Za-z0-9]/g, '-')]).map(
    (value): Secret => ({ kind: 'home', value }),
  );
  const own: Secret[] = [{ kind: 'user', value: accountName() }, ...named, ...folders];
  return [
    ...context.settings().redactionTerms.map((value): Secret => ({ kind: 'term', value })),
    ...own.filter(isDistinctive),
  ];
}
