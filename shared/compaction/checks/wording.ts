import { oneOf, pattern } from '#shared/compaction/language/text.ts';

export const DO_NOT = oneOf(`
  never(?: ever)?, don'?t(?: ever)?, do not(?: ever)?, must not, stop, avoid, no more, no, not, instead of, rather than,
  不要, 不许, 不准, 不能, 禁止, 严禁, 别`);

/** What may follow a banned thing without narrowing the ban. Anything else, such as "on Fridays", makes it uncheckable. */
export const OUTRIGHT = oneOf(`
  anywhere, anything, ever, again, here, please, pls, yourself, directly, at all, by hand, manually, from now on, going forward,
  statements?, calls?, commands?, types?, library, package, keyword, flag, in tests, for (?:anything|this project|debugging|logging), 了,
  (?:anywhere )?in (?:(?:this|the|our|committed|new) )(?:repo|repository|project|codebase|code|firmware|app)`);

export const END = String.raw`(?=(?:\s*${OUTRIGHT})*\s*(?:$|[,;，。(（]|\.(?:\s|$)))`;

/** Makes a ban one that the user may lift at any time. */
export const BY_LEAVE = pattern`
  ,? (?:unless|until) (?:i (?:explicitly )?(?:ask|say|tell|approve)|asked|told)\b[^,;.]*
  |,? without (?:asking|checking with me|my (?:ok|approval|permission|go-ahead)|permission)\b[^,;.]*|，?除非我[^，。]*`;

export const OUTSIDE_TESTS = / (?:outside(?: of)?|except in) (?:the )?tests\b| in (?:production|non-test) code\b/i;
