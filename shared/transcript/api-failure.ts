import { asNumber, asObject, asString } from './json.ts';
import { RETRY } from './retries.ts';
import { fieldsText } from './text.ts';
import type { History, HistoryEvent } from './types.ts';

export interface ApiFailure {
  /** The HTTP status; null where there was no answer, or none is recorded. */
  status: number | null;
  /** As it was shown to the user. */
  message: string;
  /** Everything recorded about it but the response's headers: types, codes and bodies. */
  particulars: string;
  /** False for an attempt that Claude Code went on to repeat. */
  final: boolean;
}

export function apiFailure(history: History, event: HistoryEvent): ApiFailure | null {
  if (event.kind !== 'error') return null;
  if (event.name === RETRY) {
    // Attempts that end in an error are taken to have met the same one.
    const end = history.events
      .slice(event.index)
      .find(({ agent, response, name }) => agent === event.agent && (response || name === 'api_error_message'));
    return { status: null, message: '', particulars: '', ...(end && apiFailure(history, end)), final: false };
  }
  const record = history.record(event);
  if (event.name === 'api_error') {
    const { headers: _, ...error } = asObject(record.error);
    const body = asObject(asObject(error.error).error);
    const said = error.formatted ?? body.message ?? error.message ?? asObject(record.cause ?? error.cause).code;
    const particulars = `${fieldsText(error)}\n${fieldsText(record.cause)}`;
    return { status: asNumber(error.status) ?? null, message: asString(said) ?? '', particulars, final: false };
  }
  const message = history.text(event);
  if (
    record.isApiErrorMessage !== true ||
    /^No response requested|Request was aborted/.test(message.replace('API Error: ', ''))
  )
    return null;
  const stated = /^API Error\b[^\d{]{0,40}\b([1-5]\d\d)\b/.exec(message)?.[1];
  const status = asNumber(record.apiErrorStatus) ?? (stated ? Number(stated) : null);
  return { status, message, particulars: fieldsText([message, record.error, record.apiErrorType]), final: true };
}
