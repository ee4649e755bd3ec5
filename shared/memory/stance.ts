/** The words that show whether a piece of a note asks for something, warns against it, or does neither. */

/** `aside`: conditional, in the past, reported or given as a reason, so that it asks for nothing. */
export type Stance = 'for' | 'against' | 'aside';

/** Any of these patterns. Those in `words` match whole words only. */
export const anyOf = (words: readonly string[], others: readonly string[] = []): RegExp =>
  new RegExp([`\\b(?:${words.join('|')})\\b`, ...others].join('|'), 'i');

const NEGATION = anyOf(
  [
    'never|not|no(?! diret| projeto| terminal)|nor|cannot|dont|avoid\\w*|refrain|stop(?:ped)?(?! the| it)|skip|instead of|rather than',
    'banned|forbidden|prohibited|disallowed|discouraged|deprecated|obsolete|unsupported|wrong|bad|mistake\\w*',
    'fails?|breaks?|broken|corrupts?|block(?:s|ed)|den(?:y|ies|ied)|reject(?:s|ed)?|dislikes?|hates?',
    'nunca|não|jamais|pas|nie(?:mals)?|nicht|kein\\w*|evit\\w+|không|đừng',
  ],
  [
    "n['’]t\\b|^\\W*(?:over|without)\\b|❌|🚫|⛔|✗|✘|~~",
    '不[要用能再可准是得应该许使推建需]|而非|别[再用]|[禁严嚴]禁|禁[止用]|勿|无需|避免|[弃废]用|废弃|报错|破坏|失败',
    'ない|ません|금지|말 것|않|(?:^|\\s)(?:не|нельзя|никогда)\\s',
  ],
);
const DOUBLE_NEGATION =
  /\b(?:n?ever|not|don['’]?t) (?:forget|skip|omit)\b|\b(?:never|not|don['’]?t)\b.*\bwithout\b|不要忘/i;
/** What a command is run for is no judgement of the command. */
const PURPOSE = /\b(?:to (?:check|catch|confirm|ensure|find|make sure|see|verify)|with no)\b.*|确保.*/i;

const PAST = anyOf(
  [
    'previously|formerly|originally|historically|no longer|was|were|had|ran|tried|failed|broke|replac(?:e[sd]?|ing)',
    'before (?:the (?:move|migration|switch)|v?\\d\\S*)|the old|away from|(?:we|I) (?:built|installed)',
    "(?<!\\b(?:is|are|be|always|it['’]s) )used",
  ],
  ['^\\W*(?:old|before):|以前|之前[是用]|曾经|原来|过去'],
);
const REASON =
  /^\W*(?:why|reason|background|history|because|since|so that|so (?:you|we|it)(?! (?:use|run|must|should))|to avoid|or else|otherwise|因为|原因)\b/i;
const DIRECTIVE =
  /^\W*(?:(?:and|but|so|then|instead|please|just|only|always|now|we|you|should|must)\s+)*(?:we['’]re on|are on|use|run|prefer|stick|build|install|test|start|call|keep|indent|write)\b|^\W*(?:请|要|改|一律|始终|只)*(?:使用|用|运行|执行)/i;

/** A plain statement of fact stands by itself, whatever came before it in the sentence. */
const ASSERTION = /^(?:(?:this|the|our) (?:project|repo\w*) (?:uses|is on)|\w+ is (?:the|our))\b/i;

/** "If you change a file" says when to do the task; any other "if" may say when the advice holds. */
const OCCASION =
  '(?:possible|needed|necessary|asked|(?:you|the user|they|we) (?:need|want|ask|have to|change|edit|touch|modify|add)s?)\\b(?![^,]*(?:npm|yarn|lock))';
const CONDITION = anyOf(
  [
    `(?<!see )if(?! ${OCCASION})|only when|provided|assuming|as long as|while .* still|unless|whichever|whatever|depending|depends|in case|fall(?:s|ing)? ?back|last resort`,
    '(?:when|where)\\b.*(?:exists?|present|lock\\w*|declare[sd]|available)',
    '(?:repos|repositories|projects|checkouts|branches) (?:that|which|with|using|on)',
  ],
  [
    '^\\W*with an? \\S*lock|lock\\S* (?:means|implies|→|->)|\\botherwise,? (?:use|run|_|p?npm|yarn)|^\\W*should \\w+ be\\b|如果|若|取决于|否则用|なら|場合',
  ],
);
/** A wish, a question, or what some document says. */
const HEARSAY = anyOf(
  [
    'might|maybe|could|eventually|someday|consider(?:s|ing)?|thinking|propos\\w+|todo|plan(?:s|ned|ning)? to|should add',
    '(?:readme|docs?|documentation|guide|tutorial|wiki|comments?)\\b.*\\b(?:says?|mentions?|shows?|tells?|claims?)',
    'outdated|out of date|is stale',
  ],
  ['^\\W*(?:should|shall|do|can) (?:we|I)\\b|^\\W*\\[ \\]|计划|打算|考虑'],
);

/** Whether a whole sentence asks for nothing as things stand. */
export const isTentative = (prose: string): boolean => CONDITION.test(prose) || HEARSAY.test(prose);

export const isImperative = (prose: string): boolean => DIRECTIVE.test(prose);

/** For a clause; `inherited` is the stance of the one before it. */
export function stanceOf(prose: string, inherited: Stance): Stance {
  const core = prose.replace(PURPOSE, '');
  if (NEGATION.test(core) && !DOUBLE_NEGATION.test(core)) return 'against';
  if (PAST.test(core) || REASON.test(core)) return 'aside';
  return DIRECTIVE.test(core) || ASSERTION.test(core) ? 'for' : inherited;
}

const WARNING_HEADING =
  /^[^\w❌🚫⛔✗]*(?:[❌🚫⛔✗]|(?:things? to |what )?(?:never|avoid|don['’]?t|do not|not t|forbidden|wrong|bad\b|incorrect|anti-?pattern))|\b(?:to avoid|mistakes|pitfalls|went wrong)\W*$|^\W*(?:禁止|不要|错误)/iu;
const PASSING_HEADING =
  /^\W*(?:history|old|legacy|previous|before(?: the|\W*$)|background|deprecated|outdated|obsolete|superseded|todo|plan|next steps|if\b)/i;

/** Only a heading that is nothing but a stance carries it: "Use npm, not pnpm" forbids nothing below it. */
export function headingStance(heading: string): Stance {
  if (WARNING_HEADING.test(heading)) return 'against';
  return PASSING_HEADING.test(heading) ? 'aside' : 'for';
}
