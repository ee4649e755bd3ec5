import { fold, hasHan, LIST_MARKER, oneOf, pattern, wordCount } from './text.ts';

const BLOCKS =
  /```[\s\S]*?(?:```|$)|"""[\s\S]*?"""|\/\*[\s\S]*?\*\/|<!--[\s\S]*?-->|<(?!rules|instructions|constraints|important)([A-Za-z][\w-]*)(?:\s[^<>\n]*)?>[\s\S]*?<\/\1>/g;

const MACHINE_LINE = pattern`
  ^\s*(?:[>$❯│|+@{}<]|//|--\s|#!|#\s?(?:todo|note|do not|don't|never|warning)|\[[^\]]+\]|\(\w+[:)]|at\s+\S+[(:]|File ")
  |^\s*(?:\d{4}[-/]\d\d[-/]\d\d|\d\d:\d\d:\d\d|\w{3} +\d+ \d\d:\d\d|[EWI]\d{3,}\b|[✓✗✖×⚠●⎿])
  |^\s*(?:[\w./-]+:\s*)?(?:[\w.]*(?:error|exception|warning)|warn|fatal|panic|hint|help|remote|traceback|caused by|deprecated|notice|detail)(?:\[\w+\]| [\w-]*\d+| \(.*\))?:
  |^\w+(?:\.\w+){2,}: |\w\(\): |^(?:An error occurred|Unable to|Failed to|Invalid|Could not|Uncaught|Unhandled) |^note: \x60|^\s*npm (?:err|warn)|^\s*\S+\.\w+[:(]\d+|^\s*\d+:\d+\s|^\s*\d+\s*[|│→]
  |^\s+[a-z]+[A-Z]\w*: \S+$|^==\d+==|│
  |^\s*(?:错误|警告|提示|异常|告警)[:：]|^\s*【
  |[{}]\s*$|(?:\)|::\S+)\s*;$|^[\w./-]+: .*\b(?:failed|denied|not found|no such|cannot|invalid):?\s|\w=\S+ \w+=\S+|\S {3,}\S.* {2,}\S`;

const LOG_LEVEL = /^\W*(?:\S+\s+){0,3}(?:ERROR|WARN(?:ING)?|INFO|DEBUG|FATAL|FAIL(?:ED)?)\b/;

const FOREIGN_TEXT = oneOf(`
  says?, said, wrote, writes, sent, reads, prints?, output, outputs, logs?, errors?, trace, traceback, warnings?, messages?,
  comments?, review, feedback, ticket, issue, e-?mail, readme, docs?, documentation, snippet, excerpt, diff, header, changelog,
  following plan, getting, get this, got this, got, pasted?, pasting, text, paragraph, draft, spec, config, file, slack`);

/** A line that announces someone else's words. */
const INTRODUCTION = pattern`
  \b${FOREIGN_TEXT}\b[^:.]{0,40}:\s*$|^(?:here'?s|here is|this is|from the)\b.{0,60}$
  |(?:报错|日志|输出|告警|文档|原文|邮件|写着|写的|发的|发来|说的?|提示|如下|这段|这个|内容|评论|意见)[^：:]{0,20}[：:]\s*$`;

const OWN_RULES =
  /\b(?:rules?|conventions?|constraints?|preferences?|guidelines?|house style|remember|i said|how (?:i|we))\b|^(?:for|about|regarding|when|going forward|from now on)\b|规矩|规则|约定|要求/i;

const isOwn = (introduction: string): boolean =>
  OWN_RULES.test(introduction) && !/^(?:from|per) (?:the|their)\b|\bsays?\b/i.test(introduction);

/** How people write around what they paste: in lower case, asking, or pointing at it. */
const OWN_VOICE = pattern`
  ^(?:ok|so|also|btw|anyway|and|but|what|why|how|can you|could you|any idea|is th|does th|that'?s|fix|please|pls|from now on|going forward)\b
  |^(?:另外|对了|还有|以后|帮我|这个?是?|你|啥|怎么)`;

const isMachineLine = (line: string): boolean => MACHINE_LINE.test(line) || LOG_LEVEL.test(line);

const blank = (text: string): string => '\n'.repeat(text.length);

function blankPastedLines(text: string): string {
  const lines = text.split('\n');
  const last = lines.findLastIndex((line) => line.trim() !== '');
  let pasted: 'no' | 'announced' | 'paragraph' | 'document' = 'no';
  const kept = lines.map((line, position) => {
    if (line.trim() === '') {
      if (pasted === 'paragraph') pasted = 'no';
      return line;
    }
    if (pasted === 'announced') pasted = /^#+ /.test(line) ? 'document' : 'paragraph';
    else if (OWN_VOICE.test(line) && (pasted === 'paragraph' || position === last)) pasted = 'no';
    if (pasted !== 'no') return blank(line);
    if (isMachineLine(line.replace(LIST_MARKER, ''))) {
      if (position > 0 || !hasHan(line)) pasted = /^\s|^[A-Z]/.test(lines[position + 1] ?? '') ? 'paragraph' : 'no';
      return blank(line);
    }
    if (INTRODUCTION.test(line) && !isOwn(line)) pasted = 'announced';
    return line;
  });
  return kept.join('\n');
}

/** Someone else's words that follow their introduction on the same line. */
const INLINE_QUOTE = new RegExp(
  String.raw`(?<=\b(?i:${FOREIGN_TEXT}|from \w+(?: \w+){0,2}|translate|(?:add|put|write|insert|use) this)[^:.\n]{0,30}: |\b(?:says?|said|reads|text to|label to) )[A-Z].*`.concat(
    '|(?<=(?:原话|文案|理由是|写着|写的是|报错|提示|发的|发来|回复|说的是)[：:]|改成 ).*',
  ),
  'g',
);

/** A remark about text that the user did not write. */
const POINTER = pattern`
  (?:^|[.\n] ?)(?:no idea what|keep (?:seeing|getting)|getting this|what(?:'?s| does| is) (?:this|that)|what do i do|that'?s (?:what|the error|from))
  |\b(?:gives me|is complaining)\n|啥意思|什么意思|上面是|以上是`;

/** Sentences with a capital and a full stop, or with the label of a notice. */
const FORMAL = /(?<=^|\. )[A-Z](?:(?!\b(?:I|[Ww]e|me|[Pp]lease)\b)[^\n]){0,400}?\.(?=\s|$)|^注意[：:].*(?=\n)/gm;

const ENCLOSED =
  /`[^`\n]+`|"[^"\n]+"|“[^”\n]+”|「[^」\n]+」|(?<![\w\u3400-\u9fff])'[^'\n]+'(?!\w)|\([^()\n]+\)|（[^（）\n]+）/g;

/** An aside that is a clause of its own may hold a rule; a quotation or a code span never does. */
function maskEnclosed(span: string): string {
  const inner = span.slice(1, -1);
  const isClause =
    /^[(（]/.test(span) &&
    wordCount(inner) > 2 &&
    /^(?:and |btw |but )?(?:never|always|don'?t|do not)\b|^(?:以后|不要|别)/i.test(inner);
  return isClause ? `,${inner},` : `${span[0]}${'_'.repeat(inner.length)}${span.at(-1)}`;
}

/** English sentences with a capital and a full stop, in a line that is otherwise Chinese. */
const PASTED_ENGLISH = /[A-Z][ -~]{30,300}\.(?=\s*[\u3400-\u9fff])/g;

/** The prompt at the same offsets, with pasted text turned into line breaks and the inside of quotations masked. */
export function typedText(prompt: string): string {
  const lines = fold(prompt).replace(/[\\\r](?=\n)/g, ' ');
  const own = lines
    .replace(BLOCKS, blank)
    .replace(PASTED_ENGLISH, blank)
    .replace(ENCLOSED, maskEnclosed)
    .replace(INLINE_QUOTE, (quote, at: number) =>
      isOwn(lines.slice(lines.lastIndexOf('\n', at) + 1, at)) ? quote : '_'.repeat(quote.length),
    );
  const typed = blankPastedLines(own).replaceAll('**', '  ');
  return POINTER.test(lines) ? typed.replace(FORMAL, blank) : typed;
}
