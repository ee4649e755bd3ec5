import type { ServiceOptions } from '#electron/service/types.ts';
import { Workspace } from '#electron/workspace/workspace.ts';
import { asObject, asString, type JsonObject } from '#shared/transcript/json.ts';

/** What every handler is given. */
export interface HookCall {
  cwd: string;
  transcript: string | undefined;
  workspace: Workspace;
  options: ServiceOptions;
}

/** Claude Code moves output of over 10,000 characters to a file. */
const MAX_CONTEXT_CHARS = 9000;

function addContext(parts: (string | null)[]): JsonObject | null {
  const text = parts.filter(Boolean).join('\n\n');
  if (!text) return null;
  return {
    additionalContext: text.length > MAX_CONTEXT_CHARS ? `${text.slice(0, MAX_CONTEXT_CHARS).toWellFormed()}…` : text,
  };
}

// Each event loads only its own code: the gate runs before every Bash call.

async function beforeTool(call: HookCall, input: JsonObject): Promise<JsonObject | null> {
  const command = input.tool_name === 'Bash' ? asString(asObject(input.tool_input).command) : undefined;
  const reason = command && (await import('./before-bash.ts')).refusal(call, command);
  return reason ? { permissionDecision: 'deny', permissionDecisionReason: reason } : null;
}

async function onPrompt(call: HookCall): Promise<JsonObject | null> {
  const [{ sessionOf, isJustCompacted }, { changedFiles }] = await Promise.all([
    import('./transcript.ts'),
    import('./changed-files.ts'),
  ]);
  const session = sessionOf(call);
  if (!session) return null;
  // The summary may not have been in the transcript yet when the start of the compacted session was announced.
  const lost = isJustCompacted(session)
    ? (await import('./lost-instructions.ts')).lostInstructions(call, session)
    : null;
  return addContext([lost, changedFiles(call, session)]);
}

async function onStart(call: HookCall, input: JsonObject): Promise<JsonObject | null> {
  const session = input.source === 'compact' ? (await import('./transcript.ts')).sessionOf(call) : null;
  const lost = session && (await import('./lost-instructions.ts')).lostInstructions(call, session);
  return addContext([lost, (await import('./stale-memories.ts')).staleMemories(call)]);
}

const HANDLERS = new Map([
  ['PreToolUse', beforeTool],
  ['UserPromptSubmit', onPrompt],
  ['SessionStart', onStart],
]);

/** The answer to one hook event, as JSON; null when there is nothing to say. */
export async function answerHook(stdin: string, options: ServiceOptions): Promise<string | null> {
  const input = asObject(JSON.parse(stdin));
  const event = asString(input.hook_event_name) ?? '';
  const call: HookCall = {
    cwd: asString(input.cwd) ?? process.cwd(),
    transcript: asString(input.transcript_path),
    workspace: new Workspace({ maps: options.maps, foreign: false, onRead: () => {} }),
    options,
  };
  const output = (await HANDLERS.get(event)?.(call, input)) ?? null;
  return output && JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...output } });
}
