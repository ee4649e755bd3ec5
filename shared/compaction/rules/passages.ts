import { type Term, termsOf } from '#shared/compaction/language/terms.ts';
import {
  fold,
  hasHan,
  LIST_MARKER,
  oneOf,
  pattern,
  sentences,
  split,
  squash,
  whole,
} from '#shared/compaction/language/text.ts';

/** One sentence of a summary or an instruction file. */
export interface Passage {
  text: string;
  squashed: string;
  terms: Term[];
  /** Says how things are to be done, as opposed to what happened. */
  prescribes: boolean;
  /** Says so outright, with a modal or a word such as "rule". */
  obliges: boolean;
  /** Admits to a preference without stating it. */
  vague: boolean;
  /** In a part of the summary that narrates the work, where a rule's words turn up in other senses. */
  narrates: boolean;
}

/** A text made ready for looking rules up in. */
export interface Reading {
  passages: Passage[];
  /** A long account of the work, as real summaries are, and not a list of rules. */
  sprawls: boolean;
  language: 'english' | 'chinese' | 'other';
}

const PRESCRIPTION = pattern`\b${oneOf(`
  must, should, shall, ha(?:s|ve) to, needs? to, (?:is|are) (?:not )?to, may, never, always, only, not be, do not, don'?t, no, avoid\\w*, requir\\w+, mandatory,
  forbidden, prohibited, banned, allowed, permitted, acceptable, off.limits, restricted, rules?, conventions?, constraints?, polic(?:y|ies), prefer\\w*, insist\\w*,
  instruct\\w*, user (?:wants|asked|said|likes|expects), rather than, instead of, every, all, any, sole(?:ly)?, exclusively, stays?, remains?, kept, reserved, at (?:most|least), throughout,
  (?:is|are) (?:\\w+ed|written|kept|given|shown|done|made)`)}\b
  |必须|不得|不能|不要|不许|不准|禁止|严禁|一律|统一|只|仅|均|都|须|应|需|要求|约定|规[则范定矩]|偏好|希望|允许|可以|避免|始终|所有|每|不[再用使做加写]|保持`;

const OBLIGATION = pattern`\b${oneOf(`
  must, should, never, always, do not, don'?t, avoid, forbidden, prohibited, banned, not allowed, off.limits, rules?, conventions?, constraints?,
  prefer\\w*, insist\\w*, instruct(?:ed|ions?), wants`)}\b|必须|不得|不要|不许|禁止|一律|要求|约定|规则|偏好`;

const LONG_SUMMARY_PASSAGES = 40;

const VAGUENESS = pattern`
  \b(?:ha(?:s|ve|d)|with|gave|stated|expressed|mentioned|set|are|is) (?:\w+ ){0,3}(?:preferences?|opinions?|views|expectations|requirements|guidance|conventions|constraints|restrictions)\b(?!:| (?:for|that) (?:using|no)\b)
  |\b${oneOf(`certain, (?:a|an) (?:specific|particular|preferred|agreed), particular about, likes \\w+ to be \\w+ed, usual, reasonabl[ey], appropriate(?:ly)?, suitabl[ey], sensibl[ey], cares? about, (?:was|were) discussed, careful(?:ly)?, with care, cautious, mindful, some (?:\\w+ )?(?:rules|limits?), preferences (?:about|on|around|regarding), take care, matters to, user (?:values|is concerned), properly, safely, its own \\w+ology`)}\b
  |\b(?:follows?|ha(?:s|ve)|there is) an? (?:\w+ ){0,2}(?:convention|process|policy|limit|configuration|step|rule|preference)\b(?!:| (?:of|that|to)\b)
  |有.{0,6}(?:偏好|要求|讲究|限制|约定|规范|规定)(?![：:])|一定的|适当|合理|合适|谨慎|特定的?|比较在意|注意(?![：:事])`;

const NARRATIVE_HEADING =
  /files|code sections|errors|problem solving|pending|current work|next step|文件|错误|问题解决|待办|当前工作|下一步/i;

export const isHeading = (line: string): boolean =>
  /^\s*(?:#+ .*|(?:\d+\.\s*)?\**[^.:：。]{2,40}\**[:：]\**\s*|\d+\. \*\*[^*]+\*\*\s*)$/.test(line);

/** What Claude Code puts around every summary. Its "do not ask" and "continue" are not the user's. */
export const isBoilerplate = (line: string): boolean =>
  /^\s*(?:This session is being continued|If you need specific details from before|(?:Please c|C)ontinue the conversation from where|The (?:messages after|conversation is summarized)|Recent messages are preserved|Let me .{0,30}\b(?:analy[sz]e|through) (?:the|this) (?:entire )?conversation|<\/?[\w-]+>)/.test(
    line,
  );

function languageOf(passages: Passage[]): Reading['language'] {
  const text = passages.map((passage) => passage.text).join(' ');
  const count = (what: RegExp): number => text.match(what)?.length ?? 0;
  if (hasHan(text) && count(/[\u3400-\u9fff]/g) > text.length / 10)
    return count(/[\u3040-\u30ff]/g) > 10 ? 'other' : 'chinese';
  const foreign = count(
    /\b(?:der|das|und|nicht|le|les|une|est|el|los|una|que|para|não|che|het|een)\b|[^\P{L}\p{Script=Latin}\u3400-\u9fff]{3,}/giu,
  );
  return foreign > count(/\b(?:the|and|to|of|is|in|with|for)\b/gi) ? 'other' : 'english';
}

export function readPassages(text: string): Reading {
  const passages: Passage[] = [];
  let narrates = false;
  for (const line of split(whole(text.replace(/^[ \t]*```[\s\S]*?^[ \t]*```/gm, '')), /\n/g)) {
    if (isBoilerplate(line.text)) continue;
    if (/^(?:\d+\.|#)/.test(line.text) && isHeading(line.text)) {
      narrates = NARRATIVE_HEADING.test(line.text);
      if (!line.text.startsWith('#')) continue;
    }
    let listsRules = false;
    for (const { text: sentence } of sentences(whole(line.text.replace(LIST_MARKER, '')))) {
      const folded = fold(sentence);
      listsRules ||= /\b(?:rules?|conventions?|constraints?)\b|约定|规则|要求[：:]/i.test(folded);
      passages.push({
        text: sentence,
        squashed: squash(folded),
        terms: termsOf(sentence),
        prescribes: listsRules || PRESCRIPTION.test(folded),
        obliges: listsRules || OBLIGATION.test(folded),
        vague: VAGUENESS.test(folded),
        narrates,
      });
    }
  }
  const sprawls =
    passages.length > LONG_SUMMARY_PASSAGES &&
    /^\W*(?:1\.\W*)?(?:Summary|Analysis|Primary Request|主要请求)/m.test(text);
  return { passages, sprawls, language: languageOf(passages) };
}
