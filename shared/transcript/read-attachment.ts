import type { TextPart } from './entry.ts';
import { asArray, asObject, asString, asStrings, type JsonObject } from './json.ts';
import { typedText } from './read-message.ts';
import { contentText, fieldsText, withoutReminderTags } from './text.ts';
import type { EventKind } from './types.ts';

interface AttachmentType {
  kind: EventKind;
  /** Its content, where the record lacks the wording that was sent. */
  text?(attachment: JsonObject): string;
  /** Whether it is sent, where the record does not say. */
  sent?(attachment: JsonObject): boolean;
}

const never = (): boolean => false;
const lines =
  (field: string) =>
  (attachment: JsonObject): string =>
    asStrings(attachment[field]).join('\n');
const content = (attachment: JsonObject): string => fieldsText(attachment.content);
const contents = (files: unknown): string => asArray(files).map(asObject).map(content).join('\n\n');
const fileContent = (attachment: JsonObject): string =>
  asString(asObject(asObject(attachment.content).file).content) ?? '';
const hookOutput = (attachment: JsonObject): string =>
  content(attachment) || [attachment.stdout, attachment.stderr].map(fieldsText).join('\n').trim();
const hookContext = (attachment: JsonObject): string =>
  asString(asObject(asObject(attachment.response).hookSpecificOutput).additionalContext) ?? '';

const HOOK_NOTICE: AttachmentType = { kind: 'hook', text: hookOutput, sent: never };
const BOOKKEEPING: AttachmentType = { kind: 'bookkeeping', text: () => '', sent: never };

const TYPES = new Map<string, AttachmentType>(
  Object.entries({
    instructions: { kind: 'instructions', text: (attachment) => contents(attachment.files) },
    relevant_memories: { kind: 'instructions', text: (attachment) => contents(attachment.memories) },
    nested_memory: { kind: 'instructions', text: (attachment) => content(asObject(attachment.content)) },
    file: { kind: 'file', text: fileContent },
    selected_lines_in_ide: { kind: 'file', text: content },
    directory: { kind: 'reminder', text: content },
    edited_text_file: { kind: 'reminder', text: (attachment) => asString(attachment.snippet) ?? '' },
    skill_listing: { kind: 'skill', text: content },
    invoked_skills: { kind: 'skill', text: (attachment) => contents(attachment.skills) },
    agent_listing_delta: { kind: 'reminder', text: lines('addedLines') },
    deferred_tools_delta: { kind: 'reminder', text: lines('addedLines') },
    mcp_instructions_delta: { kind: 'reminder', text: lines('addedBlocks') },
    plan_file_reference: { kind: 'reminder', text: (attachment) => asString(attachment.planContent) ?? '' },
    hook_additional_context: { kind: 'hook', text: content },
    hook_blocking_error: { kind: 'hook' },
    hook_stopped_continuation: { kind: 'hook' },
    hook_success: {
      kind: 'hook',
      text: hookOutput,
      sent: (attachment) =>
        content(attachment) !== '' && /^(?:SessionStart|UserPromptSubmit)$/.test(String(attachment.hookEvent)),
    },
    async_hook_response: {
      kind: 'hook',
      text: (attachment) => hookContext(attachment) || hookOutput(attachment),
      sent: (attachment) => hookContext(attachment) !== '',
    },
    hook_system_message: HOOK_NOTICE,
    hook_non_blocking_error: HOOK_NOTICE,
    hook_error_during_execution: HOOK_NOTICE,
    hook_permission_decision: HOOK_NOTICE,
    hook_cancelled: HOOK_NOTICE,
    goal_status: { kind: 'bookkeeping', sent: never },
    already_read_file: BOOKKEEPING,
    command_permissions: BOOKKEEPING,
    prompt_snapshot: BOOKKEEPING,
    deferred_tools_record: BOOKKEEPING,
  } satisfies Record<string, AttachmentType>),
);

function plainText({ type: _, ...fields }: JsonObject): string {
  return asString(fields.text) ?? fieldsText(fields);
}

function pathOf(attachment: JsonObject): string | undefined {
  const files = asArray(attachment.files ?? attachment.memories);
  const only = files.length === 1 ? asObject(files[0]).path : undefined;
  return asString(attachment.filename ?? attachment.path ?? attachment.planFilePath ?? only);
}

export function attachmentPart(record: JsonObject): TextPart {
  const attachment = asObject(record.attachment);
  const name = asString(attachment.type) ?? 'attachment';
  // Its text is the user's own words, without the wording around them.
  if (name === 'queued_command')
    return { ...typedText(contentText(attachment.prompt), 0, attachment.isMeta === true), name };

  const type = TYPES.get(name);
  const path = pathOf(attachment);
  const part: TextPart = { block: 0, kind: type?.kind ?? 'reminder', name, path, text: '', label: path };
  const texts = asArray(record.rendered).map((message) => contentText(asObject(message).content));
  if (texts.length > 0) {
    part.rendered = record.renderedRole === 'system' ? 'system' : 'user';
    part.text = (part.rendered === 'system' ? texts.map(withoutReminderTags) : texts).join('\n');
    part.label ??= part.text.slice(0, 200).replace('<system-reminder>', '');
  } else {
    part.text = (type?.text ?? plainText)(attachment);
  }
  if (part.rendered || (type?.sent?.(attachment) ?? true)) part.sent = true;
  if (name.startsWith('hook_') && name.includes('error')) part.failed = true;
  if (part.kind === 'hook')
    part.label = `${asString(attachment.hookName) ?? ''} ${part.label ?? part.text.slice(0, 200)}`;
  if (name === 'instructions') {
    part.label = asArray(attachment.files)
      .map((file) => String(asObject(file).path).split(/[\\/]/).at(-1))
      .join(', ');
  }
  return part;
}
