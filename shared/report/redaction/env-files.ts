import { isDistinctive } from './known.ts';
import type { Secret } from './span.ts';
import { isLiteral } from './values.ts';

const ENV_FILE = String.raw`[\w-]{0,60}\.env(?:rc|[.-][\w.*-]{1,40}|\*)?`;

const IN_COMMAND = new RegExp(String.raw`(?:^|[\s/\\'"=<>*])(?!process\.|Deno\.|Bun\.)${ENV_FILE}(?![\w.(])`);

const AS_TARGET = /(?:>|\btee\b|\bsed\b|\bperl\b|-Content\b)[^\n|;&]{0,300}?\.env/;

export const isEnvFile = (path: string): boolean => /(?:^|[\\/])(?:[^\\/]*\.env|\.env(?:rc|[.-][^\\/]+))$/i.test(path);

/** Whether a command's output may hold such a file. */
export const namesEnvFile = (command: string): boolean => IN_COMMAND.test(command);

/** Whether the command itself may hold one. */
export const writesEnvFile = (command: string): boolean => namesEnvFile(command) && AS_TARGET.test(command);

/** Each value in a `.env` file, or its whole line where the value alone is too plain to hide everywhere. */
export function envSecrets(text: string): Secret[] {
  const settings = text.matchAll(/\b[A-Za-z_]\w{0,80}=(?:"([^"]{1,4000})"|'([^']{1,4000})'|([^\s"']{1,4000}))/g);
  return [...settings].flatMap(([line, doubleQuoted, singleQuoted, bare]): Secret[] => {
    const secret: Secret = { kind: 'env', value: doubleQuoted ?? singleQuoted ?? bare ?? '' };
    if (!isLiteral(secret.value)) return [];
    return [isDistinctive(secret) && !/^[a-z]{1,9}$/.test(secret.value) ? secret : { kind: 'env', value: line }];
  });
}
