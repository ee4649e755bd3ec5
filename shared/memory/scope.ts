/** Notes also speak of other repositories, branches and machines, which this checkout cannot judge. */

import { basename } from 'pathe';
import { asString } from '#shared/transcript/json.ts';
import { type Clause, sentenceOf } from './clauses.ts';
import { anyOf } from './stance.ts';
import { parseJsonObject } from './toolchain.ts';
import type { Tree } from './tree.ts';

const ANOTHER_PLACE = anyOf(
  [
    '(?:old|older|legacy|other|another|some|sibling|separate|personal|consuming|downstream) (?:branch|checkout|repo|project|tag)\\w*',
    '(?:on|in) (?:the )?(?!(?:this|the|an?|any|every|each|your|main|master|feature|new) )\\S+ branch|on branch|unmerged',
    '(?:on|inside) the (?:\\w+ )?(?:server|vps|vm|host|pod|container)(?! side)|upstream|reference implementation',
    '(?:vercel|netlify|heroku|render|railway) (?:builds|runs|uses)',
  ],
  ['(?:^|[\\s`(])(?:\\.\\.|~)/\\w|[旧老]分支|其他(?:仓库|项目)|另一个|服务器上'],
);
const NAMED_REPOSITORY = /\bthe (?:[\w-]+ )?\W?([\w-]+)\W? repo(?:sitory)?\b/gi;
const ANY_REPOSITORY = /^(?:whole|entire|main|git|mono|current|same|root|local|s)$/;
const OUTSIDE_PATH = /(?:^|[\s`(])(?:~|\/(?:home|Users|etc|opt|srv|var|mnt))\/|\bgithub\.com\//;

function namesAnotherPlace(checkout: Tree, text: string): boolean {
  const own = `${basename(checkout.path)} ${asString(parseJsonObject(checkout.read('package.json')).name)}`;
  const isAnother = (name: string): boolean => !ANY_REPOSITORY.test(name) && !own.toLowerCase().includes(name);
  const rest = text.replace(/~\/[\w./-]*\w/g, (path) => (checkout.path.endsWith(path.slice(1)) ? '' : path));
  return (
    ANOTHER_PLACE.test(rest) ||
    [...rest.matchAll(NAMED_REPOSITORY)].some(([, name = '']) => isAnother(name.toLowerCase()))
  );
}

/** By its own sentence, or by the heading or lead-in above it. */
export const isAboutElsewhere = (checkout: Tree, clause: Clause): boolean =>
  namesAnotherPlace(checkout, `${clause.context}\n${sentenceOf(clause)}`);

const mentioning = new WeakMap<readonly Clause[], boolean>();

/** Once a note has named another place, any path in it may lie there. */
export const mentionsElsewhere = (checkout: Tree, note: readonly Clause[]): boolean =>
  mentioning.getOrInsertComputed(note, () => {
    const text = [...new Set(note.map(({ line }) => line.text))].join('\n');
    return namesAnotherPlace(checkout, text) || OUTSIDE_PATH.test(text.replaceAll(checkout.path, ''));
  });
