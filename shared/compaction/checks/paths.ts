import picomatch from 'picomatch/posix.js';
import { oneOf, pattern } from '#shared/compaction/language/text.ts';
import { canonicalPath, displayPath } from '#shared/transcript/paths.ts';
import type { Invocation } from '#shared/transcript/shell.ts';
import { type Check, callsThat, newLines, offending } from './check.ts';
import { DO_NOT, END } from './wording.ts';

const CHANGE = oneOf(`
  touch(?:ing)?, edit(?:ing)?, modify(?:ing)?, chang(?:e|ing), alter, overwrite, write (?:to|in), hand-edit, mess with, changes to, edits to`);

const PATH = String.raw`\x60?[\w@.*/-]*[\w*/]\x60?`;
const PLACES = String.raw`(?:(?:anything|any files?|files) (?:in|under|inside) )?(?:the |my |our |any )?(${PATH}(?:(?: or | and |和|或)${PATH})*)( (?:folders?|director(?:y|ies)|dir|files?)|\s*(?:目录|文件夹|文件))?`;
const CONTENTS = '(?:[下里]面?的?(?:东西|文件)?)?';

const PROTECTED = [
  pattern`${DO_NOT} ${CHANGE}(?: or \w+)? ${PLACES}${END}`,
  pattern`\bleave ${PLACES} (?:alone|untouched|as[- ]is)${END}`,
  pattern`\b(?:hands off|stay out of|keep out of) ${PLACES}${END}`,
  pattern`^${PLACES} (?:is|are) (?:read[- ]only|off[- ]limits|frozen|generated,? so (?:hands off|${DO_NOT} ${CHANGE}))`,
  pattern`^${PLACES} (?:must|should) (?:not|never) be (?:touched|edited|modified|changed)${END}`,
  pattern`${DO_NOT}(?:去|手动)?(?:动|碰|改|修改)\s*${PLACES}${CONTENTS}${END}`,
  pattern`^${PLACES}${CONTENTS}\s*你?都?${DO_NOT}(?:动|碰|改|修改)`,
];

const UNDELETABLE = pattern`${DO_NOT} (?:delete|remove) ${PLACES}${END}`;

/** Places that people name without a dot, a slash or "folder". */
const WELL_KNOWN = new Map([
  ...['migrations', 'vendor', 'node_modules', 'dist', 'Dockerfile', 'Makefile'].map(
    (name) => [name.toLowerCase(), name] as const,
  ),
  ['readme', 'README*'],
  ['changelog', 'CHANGELOG*'],
  ['lockfile', '{*.lock,*-lock.json,*-lock.yaml}'],
]);

function placesIn(quote: string, forms: RegExp[]): string[] {
  const [, places = '', noun] = forms.map((form) => form.exec(quote)).find(Boolean) ?? [];
  return places
    .replaceAll('`', '')
    .split(/ or | and |和|或/)
    .filter((place) => place !== '' && (noun || /[./]/.test(place) || WELL_KNOWN.has(place.toLowerCase())));
}

function coverOf(place: string, cwd: string | null): (path: string) => boolean {
  const glob =
    WELL_KNOWN.get(place.toLowerCase()) ?? (/^\.\w+$/.test(place) ? `*${place}` : place.replace(/^\.\/|\/$/g, ''));
  const isAbsolute = glob.startsWith('/');
  const matches = picomatch(
    [glob, `${glob}/**`].map((part) => (isAbsolute ? part : `**/${part}`)),
    { dot: true },
  );
  return (path) => matches(canonicalPath(isAbsolute ? path : displayPath(path, cwd)).replace(/^\.\//, ''));
}

const deleted = ({ words: [program, ...rest] }: Invocation): string[] =>
  program === 'rm' || (program === 'git' && rest[0] === 'rm') ? rest : [];

function changed(call: Invocation): string[] {
  const [program = '', ...rest] = call.words;
  const inPlace =
    /^(?:mv|tee|truncate|touch)$/.test(program) || (program === 'sed' && rest.some((word) => word.startsWith('-i')));
  return [
    ...deleted(call),
    ...(inPlace ? rest : program === 'cp' ? rest.slice(-1) : []),
    ...(call.output ? [call.output] : []),
  ];
}

function protection(place: string, byHandOnly: boolean, cwd: string | null): Check {
  const covers = coverOf(place, cwd);
  const offence = `changed ${place}`;
  return {
    subject: place,
    test(deed) {
      if (deed.type === 'run')
        return byHandOnly
          ? null
          : offending(
              offence,
              callsThat(deed, '', (call) => changed(call).some(covers)),
            );
      return covers(deed.path) ? { offence, lines: newLines(deed, deed.text, (line) => line.trim() !== '') } : null;
    },
  };
}

function preservation(place: string, cwd: string | null): Check {
  const covers = coverOf(place, cwd);
  return {
    subject: place,
    test: (deed) =>
      offending(
        `deleted from ${place}`,
        callsThat(deed, 'rm', (call) => deleted(call).some(covers)),
      ),
  };
}

/** "Don't touch this path" and "never delete from it". */
export const pathChecks = (quote: string, cwd: string | null): Check[] => [
  ...placesIn(quote, PROTECTED).map((place) => protection(place, /by hand|manually|手动/.test(quote), cwd)),
  ...placesIn(quote, [UNDELETABLE]).map((place) => preservation(place, cwd)),
];
