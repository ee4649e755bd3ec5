import { isObject, type JsonObject } from './json.ts';

export const MAX_LINE_BYTES = 128 * 1024 * 1024;
export const MAX_NESTING = 500;

/** A record, or a stretch of a line that is none. */
export type Piece =
  { text: string; record: JsonObject; damage?: never } | { text: string; record?: never; damage: string };

function nestedBeyond(value: object, levels: number): boolean {
  if (levels === 0) return true;
  for (const inner of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof inner === 'object' && inner !== null && nestedBeyond(inner, levels - 1)) return true;
  }
  return false;
}

function parsePiece(text: string): Piece | null {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return null;
  }
  if (!isObject(value) || typeof value.type !== 'string') return { text, damage: 'Valid JSON, but not a record' };
  if (text.length > 2 * MAX_NESTING && nestedBeyond(value, MAX_NESTING)) {
    return { text, damage: `Nested more than ${MAX_NESTING} levels deep` };
  }
  if ((value.type === 'user' || value.type === 'assistant') && !hasContent(value.message)) {
    return { text, damage: `A record of type ${value.type} without a message` };
  }
  return { text, record: value };
}

const hasContent = (message: unknown): boolean =>
  isObject(message) && (typeof message.content === 'string' || Array.isArray(message.content));

function isEscaped(text: string, at: number): boolean {
  let start = at;
  while (text[start - 1] === '\\') start--;
  return (at - start) % 2 === 1;
}

/** From the brace at `from`, in either direction, the position of the one that matches it; -1 if there is none. */
function matchingBrace(text: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let at = from; at >= 0 && at < text.length; at += step) {
    const character = text[at];
    if (character === '"' && !isEscaped(text, at)) inString = !inString;
    else if (inString) continue;
    else if (character === '{') depth += step;
    else if (character === '}') depth -= step;
    if (depth === 0) return at;
  }
  return -1;
}

// A line cut just after an inner object also ends in valid JSON, so more than a `type` is asked for.
const standsAlone = (record: JsonObject): boolean =>
  'sessionId' in record || 'parentUuid' in record || /^(?:summary|file-history-|api-request)/.test(String(record.type));

/** Takes whole records off both ends; what is left between them is the damage. */
function salvage(line: string): Piece[] {
  const leading: Piece[] = [];
  const trailing: Piece[] = [];
  let rest = line.trim();
  while (rest.startsWith('{')) {
    const piece = parsePiece(rest.slice(0, matchingBrace(rest, 0, 1) + 1));
    if (!piece) break;
    leading.push(piece);
    rest = rest.slice(piece.text.length).trimStart();
  }
  while (rest.endsWith('}')) {
    const piece = parsePiece(rest.slice(matchingBrace(rest, rest.length - 1, -1)));
    if (!piece?.record || !standsAlone(piece.record)) break;
    trailing.push(piece);
    rest = rest.slice(0, -piece.text.length).trimEnd();
  }
  return [...leading, ...(rest ? [{ text: rest, damage: 'Not valid JSON' }] : []), ...trailing.reverse()];
}

/** Every intact record of a line. Byte-order marks, NUL padding and blank lines are no damage. */
export function splitLine(line: string): Piece[] {
  const whole = parsePiece(line);
  return whole ? [whole] : line.split(/\0+/).flatMap(salvage);
}
