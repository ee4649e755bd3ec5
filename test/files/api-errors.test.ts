import { expect, test } from 'vitest';
import { likelyCause } from '#shared/findings/api-causes.ts';
import { fixture } from '#test/support/fixture.ts';

test.each([
  [401, 'authentication_error: invalid x-api-key', 'key'],
  [null, 'Invalid API key · Please run /login', 'key'],
  [401, 'authentication_error: OAuth token has expired', 'login'],
  [404, 'not_found_error: no route', 'base-url'],
  [407, 'refused', 'proxy'],
  [null, 'Unable to connect to API (SELF_SIGNED_CERT_IN_CHAIN)', 'proxy'],
  [200, 'Unexpected token <, "<html>" is not valid JSON', 'gateway'],
  [502, 'no body', 'gateway'],
  [529, 'overloaded_error', 'overload'],
  [429, 'invalid_request_error: slow down', 'quota'],
  [400, 'invalid_request_error: prompt is too long: 210000 tokens', 'context-limit'],
  [400, 'invalid_request_error: unknown field', 'rejected'],
  [null, 'Unable to connect to API (ENOTFOUND)\nisSSLError: false\nrateLimits: ', 'connection'],
  [null, '', 'unknown'],
])('status %s with "%s" is put down to: %s', (status, particulars, id) => {
  expect(likelyCause({ status, particulars, message: particulars, final: true }).id).toBe(id);
});

test('failures are grouped by cause, and only one that was not overcome is a warning', async () => {
  const folders = fixture();
  const retry = {
    type: 'system',
    subtype: 'api_error',
    error: { status: 529, headers: { via: 'proxy error' } },
    retryAttempt: 1,
  };
  const session = folders.session().prompt('Hello.').record(retry).record(retry).reply('Hello.');
  session
    .prompt('More.')
    .apiError('API Error: 401 invalid x-api-key')
    .prompt('Again.')
    .apiError('API Error: 401 invalid x-api-key');
  session.prompt('Stop.').apiError('API Error: Request was aborted.');
  const findings = await (await folders.open()).call('findings.list', { session: session.id });
  expect(findings.filter(({ kind }) => kind === 'api-error')).toMatchObject([
    {
      severity: 'warning',
      title: expect.stringMatching(/^2 requests failed: the key/),
      detail: expect.stringContaining('no fault of the context'),
    },
    { severity: 'note', title: '2 attempts failed and were retried: the service was overloaded.' },
  ]);
});

test('attempts that only the request log shows are counted, with the cause of the error that ends them', async () => {
  const folders = fixture();
  const session = folders.session().prompt('Hello.').failedAttempt().failedAttempt().reply('Hello.');
  session.prompt('Again.').reply('Yes.').rewind().prompt('Again.').reply('Yes.');
  session.prompt('More.').failedAttempt().apiError('API Error: 529 Overloaded');
  const findings = await (await folders.open()).call('findings.list', { session: session.id });
  expect(findings.filter(({ kind }) => kind === 'api-error')).toMatchObject([
    { severity: 'warning', detail: expect.stringContaining('1 other attempt had the same cause') },
    { severity: 'note', title: '2 attempts failed and were retried: the log does not say why.' },
  ]);
});
