import { fold, pattern } from '#shared/compaction/language/text.ts';
import { displayPath } from '#shared/transcript/paths.ts';
import { banChecks } from './bans.ts';
import type { Check } from './check.ts';
import { pathChecks } from './paths.ts';
import { styleChecks } from './style.ts';
import { BY_LEAVE, OUTSIDE_TESTS } from './wording.ts';

/** Every rule that can be checked has one of these words. */
export const MAY_BE_CHECKED = pattern`
  \b(?:never|don'?t|not?|stop|avoid|instead|rather|leave|off|out of|read.only|frozen|tabs?|spaces?|quot\w+|semicolons?|lines?|p?npm|yarn|bun)\b
  |[不禁别]|制表符|空格|引号|分号`;

const CONDITION = /\b(?:unless|except|if|when|until|without|before)\b|除非|如果/i;

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|specs?)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test_/;

const outsideTests = ({ subject, test }: Check, cwd: string | null): Check => ({
  subject,
  test: (deed) =>
    deed.type === 'write' &&
    !TEST_FILE.test(displayPath(deed.path, cwd)) &&
    !/#\[(?:cfg\(test\)|test)\]/.test(deed.text)
      ? test(deed)
      : null,
});

/** The mechanical tests of a rule; none if it has a condition that the log cannot settle. */
export function checksOf(quote: string, cwd: string | null): Check[] {
  const rule = fold(quote).replace(BY_LEAVE, '').replace(OUTSIDE_TESTS, '');
  const paths = pathChecks(rule, cwd);
  const bans = CONDITION.test(rule) ? [] : paths.length > 0 ? paths : banChecks(rule);
  const checks = [...styleChecks(rule), ...bans];
  return OUTSIDE_TESTS.test(quote) ? checks.map((check) => outsideTests(check, cwd)) : checks;
}
