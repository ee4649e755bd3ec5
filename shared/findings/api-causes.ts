import type { ApiFailure } from '#shared/transcript/api-failure.ts';

export interface ApiCause {
  id: string;
  /** Completes "A request failed: …". */
  wording: string;
  advice: string;
  /** Whether the trouble lies in what was sent, and not in the way there. */
  context?: boolean;
  words?: RegExp;
  statuses?: number[];
}

const UNKNOWN: ApiCause = {
  id: 'unknown',
  wording: 'the log does not say why',
  advice: 'Try again. If it keeps failing, run claude --debug to see the answer in full.',
};

/** Words are tried before statuses, each in this order. */
const CAUSES: ApiCause[] = [
  {
    id: 'context-limit',
    wording: "the conversation no longer fitted the model's context window",
    advice: 'Run /compact or /clear, or rewind past the largest output. The Context view shows what filled it.',
    context: true,
    words:
      /prompt is too long|input is too long|context[ _](?:window|length|limit)|maximum context|conversation too long/i,
  },
  {
    id: 'too-large',
    wording: 'the request, or an image or document in it, was too large',
    advice: 'Rewind past the large attachment or output, or run /compact.',
    context: true,
    words: /request[ _](?:entity )?too[ _]large|(?:image|pdf).{0,60}(?:too large|exceed)/i,
    statuses: [413],
  },
  {
    id: 'output-limit',
    wording: 'the reply ran past the limit on output',
    advice: 'Ask for less at a time, or raise CLAUDE_CODE_MAX_OUTPUT_TOKENS.',
    context: true,
    words: /output token maximum|max_output_tokens/i,
  },
  {
    id: 'login',
    wording: 'an OAuth login had expired, or was left over and used in place of a key',
    advice:
      'Run /login to renew it. If you meant to use an API key or another base URL, run /logout, so that the old login is not sent.',
    words:
      /oauth|login expired|not logged in|token (?:has )?(?:expired|been revoked)|auth conflict|only authorized for use with/i,
  },
  {
    id: 'proxy',
    wording: 'a proxy or its certificate stood in the way',
    advice: 'Check HTTPS_PROXY and NO_PROXY. If the proxy inspects TLS, set NODE_EXTRA_CA_CERTS to its certificate.',
    words:
      /proxy auth|(?:via|through|to) (?:the )?proxy|proxy (?:error|connect)|tunnel|certificate|self.signed|_CERT|CERT_|LEAF_SIGNATURE|isSSLError: true|\bSSL\b/i,
    statuses: [407],
  },
  {
    id: 'gateway',
    wording: 'a gateway answered in place of the API',
    advice:
      'Check that ANTHROPIC_BASE_URL points to an endpoint that speaks the Messages API, and look at the log of the gateway.',
    words:
      /<html|<!doctype|bad gateway|gateway time|upstream|not valid JSON|unexpected token|malformed response|JSON parse|cannot read propert|is not an object/i,
    statuses: [502, 504, 520, 521, 522, 523, 524],
  },
  {
    id: 'quota',
    wording: 'the account had reached a rate, usage or credit limit',
    advice: 'Wait for the limit to reset, or check the plan and credit of the account in use.',
    words: /rate[ _]limit(?!s)|usage limit|limit reached|hit your .{0,20}limit|credit balance|billing|quota/i,
    statuses: [402, 429],
  },
  {
    id: 'key',
    wording: 'the key was not accepted, or belongs to another base URL',
    advice:
      'Check ANTHROPIC_API_KEY or ANTHROPIC_AUTH_TOKEN against ANTHROPIC_BASE_URL. /status shows which are in force, and whether an old login is.',
    words: /api[ -]key|authentication_|unauthori[sz]ed|invalid (?:bearer )?token|organization has been disabled/i,
    statuses: [401, 403],
  },
  {
    id: 'base-url',
    wording: 'the base URL or the name of the model led nowhere',
    advice: 'Check ANTHROPIC_BASE_URL, which should not end in /v1, and that the endpoint serves the chosen model.',
    words: /not_found_error|model.{0,60}(?:not found|not exist)|invalid url/i,
    statuses: [404, 405],
  },
  {
    id: 'overload',
    wording: 'the service was overloaded',
    advice: 'Wait and try again, or switch to another model.',
    words: /overloaded|high demand/i,
    statuses: [503, 529],
  },
  {
    id: 'connection',
    wording: 'the connection to the API could not be made or kept',
    advice: 'Check the network, then HTTPS_PROXY and ANTHROPIC_BASE_URL if either is set.',
    words: /connect|ECONN|ENOTFOUND|ETIMEDOUT|EAI_AGAIN|socket|timed out|timeout|fetch failed|network(?!Down)/i,
    statuses: [408],
  },
  {
    id: 'server',
    wording: 'the service had an internal error',
    advice: 'Try again. If it lasts, look at the status page of the provider.',
    words: /internal server error/i,
    statuses: [500],
  },
  {
    id: 'rejected',
    wording: 'the API rejected it as invalid',
    advice:
      'If it recurs, rewind to before the last step. Behind a gateway, check that it passes on beta headers and unknown fields.',
    context: true,
    words: /invalid_request/i,
    statuses: [400, 422],
  },
];

const byStatus = (status: number | null): ApiCause | undefined =>
  CAUSES.find(({ statuses }) => status !== null && statuses?.includes(status));

export function likelyCause({ status, particulars }: ApiFailure): ApiCause {
  const worded = CAUSES.find(({ words }) => words?.test(particulars));
  // Many endpoints file every refusal under this type.
  return (worded?.id === 'rejected' ? byStatus(status) : undefined) ?? worded ?? byStatus(status) ?? UNKNOWN;
}
