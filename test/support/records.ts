import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Folders } from './folders.ts';

/** Bare records, for tests about the file format itself. The transcript writer makes well-formed sessions only. */

export const SESSION = '11111111-2222-4333-8444-555555555555';

const envelope = (uuid: string, parentUuid: string | null) => ({
  parentUuid,
  uuid,
  sessionId: SESSION,
  cwd: '/work/shop',
  version: '2.1.200',
  timestamp: '2026-11-02T09:00:00.000Z',
});

export const record = (uuid: string, parent: string | null, fields: object) => ({
  ...envelope(uuid, parent),
  ...fields,
});

export const user = (uuid: string, parent: string | null, content: unknown, fields = {}) =>
  record(uuid, parent, { type: 'user', message: { role: 'user', content }, ...fields });

export const assistant = (uuid: string, parent: string | null, content: string | object, message = {}, fields = {}) =>
  record(uuid, parent, {
    type: 'assistant',
    message: {
      id: `msg_${uuid}`,
      role: 'assistant',
      model: 'claude-opus-4-6',
      content: [typeof content === 'string' ? { type: 'text', text: content } : content],
      usage: { input_tokens: 20_000, output_tokens: 5 },
      ...message,
    },
    ...fields,
  });

export const call = (id: string, name: string, input: object) => ({ type: 'tool_use', id, name, input });

export const result = (uuid: string, parent: string, id: string, content: string, fields = {}) =>
  user(uuid, parent, [{ type: 'tool_result', tool_use_id: id, content }], fields);

export const jsonl = (...records: object[]) => records.map((one) => `${JSON.stringify(one)}\n`).join('');

export function writeTranscript(folders: Folders, content: string | Uint8Array, name = `-work-shop/${SESSION}.jsonl`) {
  const file = join(folders.root, 'projects', name);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}
