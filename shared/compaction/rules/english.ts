import { oneOf, pattern } from '#shared/compaction/language/text.ts';
import type { Grammar } from './grammar.ts';

const DO_NOT = oneOf(`don'?t, do not, never, must not, mustn'?t`);

/** Verbs that say how work is to be done. */
const MANNER = oneOf(`
  use, keep, put, write, name, prefix, suffix, wrap, log, return, format, indent, answer, reply, respond, explain, cite, give,
  pin, store, save, sign, treat, call, refer, address, mark, tag, label, quote, spell, sort, round, report, express,
  include, follow, match, target, assume, ask, talk, speak, be, stay, limit, cap, branch, squash,
  document, comment, annotate, declare, import, export, validate, escape, sanitize, throw, raise, pass, set, seed,
  place, leave, stick, prefer, avoid, default, link, end, flag, redact, mask, batch, back up, number,
  exclude, omit, skip, hide, define, handle, catch, inject, scope, separate, capitali[sz]e, abbreviate,
  bold, record, note, mention, state, measure, render, route, encode, hash, encrypt, strip, parameteri[sz]e, cache, mirror`);

/** Verbs that name a single step as often as a habit. */
const ACT = oneOf(
  'run, test, lint, commit, push, rebase, work, go, list, show, tell, start, load, fetch, group, order',
);

/** Verbs that ask for a piece of work. */
const WORK = oneOf(`
  add, fix, make, create, build, implement, update, change, remove, delete, rename, move, refactor, rewrite, redo, migrate, port,
  convert, translate, look, check, see, find, search, read, open, review, audit, investigate, debug, try, rerun, re-run, retry,
  do, finish, continue, carry on, proceed, go ahead, go on, bump, upgrade, install, deploy, generate, draft, plot, draw, split,
  merge, extract, clean, undo, revert, swap, switch, replace, help, take, get, let'?s, wire, hook, ship, summari[sz]e, drop,
  send, print, compare, profile, optimi[sz]e, start with, set up, show me, give me, tell me (?:why|what|where|how|if), walk me`);

const VERB = `(?:${MANNER}|${ACT}|${WORK})`;

const LASTING = oneOf(`
  from now on, from here on(?: out)?, going forward, moving forward, in (?:the )?future, henceforth, (?<!the )next time,
  for the rest of (?:the|this), (?:as a|general) rule, at all times, no exceptions, under (?:no|any) circumstances?,
  (?:whenever|every ?time|any ?time|each time) (?:you|u|we), unless (?:i|told|asked), until i (?:say|tell), ever again`);

const RULES = oneOf(`
  rules?, conventions?, constraints?, guidelines?, preferences?, polic(?:y|ies), standards?, (?:house|our|code) style,
  style (?:guide|notes?), non[- ]?negotiables?, dos and don'?ts, pet peeves?, standing (?:orders?|instructions?), guardrails,
  hard (?:requirements?|limits?)`);

const FILLER = oneOf(`
  ok(?:ay)?, k, oh, ah, hey, hm+, eh, ugh, yes, yeah, yep, no no, nope, well, wait(?! for| until), anyway, like, actually(?!,? no\\b), again,
  so, and, but, also, plus, then, just, please, pls, plz, seriously, obviously, honestly,
  btw, by the way, fyi, fwiw, ps, nb, note, important, reminder(?: that)?, heads up, for the record, for context, to be clear,
  just so you know, i should mention, one (?:more |other |last )?thing(?: for (?:the future|later))?,
  remember(?: that| to)?, don'?t forget(?: that| to)?, keep in mind(?: that)?, make sure(?: that| to| you)?, be sure to,
  (?:can|could|would) (?:you|u), i (?:said|told you)(?: to)?`);

const HABIT = oneOf(`
  go(?:es)? (?:in|into|through|thru|under|via|to(?! spam)|on|behind|at|out), stays?(?! there| open| stuck), lives? (?:in|under), belongs?, remains?,
  gets? (?:its|their|an?|one), comes? (?:from|first|last|with), (?:starts?|ends?|begins?) with, (?:starts|ends|begins) on \\w+`);

/** A noun with no article names a kind, not one thing: "errors", "base images". */
const KIND = `(?:(?!(?:the|this|that|these|those|some|my|your|its?|both|two|three|still|now|looks|seems|thanks|thats|heres|theres|whats|sounds|works)\\b)[\\w./@*-]+ ){0,2}(?!(?:this|looks|seems|thanks|thats|heres|theres|whats|sounds|works|does|lets)\\b)[\\w./@*-]+[^\\Wsu]s`;

const PARTICIPLE = oneOf(`\\w{2,}ed, written, kept, done, built, sent, shown, given, set, run, put`);

const MODAL = oneOf(
  `must, ha(?:s|ve) to, needs? to, should(?:n'?t)?, shall, gotta, (?:is|are) to, may not, may only, can only, can'?t (?:exceed|go|be (?:more|longer|over)), cannot (?:exceed|go)`,
);

const EVERY = oneOf(`all, every, each, any, everything, anything, everywhere, anywhere, new \\w+s`);

const FAULT = oneOf(`
  crash\\w*, fail\\w*, hang\\w*, freez\\w+, broken?, breaks, wrong, empty, null, undefined, nan, blank, slow, stale, stuck, missing,
  flaky, throws, dies, times out, resets, fires?, fired, loads, finishes, resolves, appears, shows up, arrives, called, triggered,
  reached, happens?, bugs?, errors? out, weird, still, off by, duplicated, rejected, spam, logged out, show up, cut off, ignored, dropped, lost, \\w+ing (?:up|out), 40\\d, 50\\d`);

/** What conventions are usually about. */
const CONVENTION = oneOf(`
    tabs(?! (?:bar|component)), spaces, indent\\w*, (?:single|double|smart|curly) quotes, semicolons, trailing commas, oxford comma, line (?:length|width),
    (?:camel|snake|kebab|pascal|sentence|title|lower|upper)[ _-]?case, spelling, emojis?, em[- ]?dashes, jargon, (?:passive|active) voice, (?:past|present) tense,
    (?:first|second|third) person, tone, commit (?:messages|msgs|subjects), conventional commits, commits, prs, branch(?:es| names), type (?:hints|annotations), docstrings,
    comments, (?:named|default) exports, imports, naming, units, coding style, house style, metric, celsius, utc, iso[ -]?\\d*, timestamps, dates, amounts, prices, citations, apa, answers, replies, responses,
    explanations, dependencies, deps, secrets, errors (?:with|as|in), (?:british|american|uk|us|plain) english, pnpm, yarn, uv, poetry`);

/** "And" joins two clauses, and not two nouns, where a command or a subject with its verb follows. */
const CLAUSE_START = oneOf(`
  (?:also |please |pls )?(?:${DO_NOT}|${EVERY}|always|avoid|no|nothing|only|${VERB}(?! (?:are|is|in|for)\\b)|from now on|if|when),
  (?:[^\\s,]+ ){1,3}(?:${MODAL}|${HABIT}|can'?t|is|are)`);

export const english: Grammar = {
  clauseBreak: new RegExp(
    pattern`,(?!\d{3})|，|:\s|\s[-–—]\s|—
      |\s(?=(?:because|bc|cuz|since|otherwise|but|so(?! far| much| many| on\b)|or (?:else|it|they|the)|btw)\s)
      |\s(?=(?:and|plus) ${CLAUSE_START}\s)(?<=[^\s,] [^\s,]+\s)`,
    'gi',
  ),
  filler: pattern`^(?:${FILLER}(?:[\s!.]+|$))+`,
  heading: pattern`
    ^(?:#+ )?(?!(?:${VERB}|${DO_NOT}) (?!these|the following|my|our|${RULES})|.*\b(?:the|lint|firewall|css|retry|validation) ${RULES}|.+ (?:the|that) .*rule$)
      (?:[\w'-]+ ){0,4}${RULES}(?: (?:for|of|in|here|on|since|while|when|before|to|i|we|as|that|are|apply|going)\b.{0,45})?$
    |^(?:a )?(?:few|couple(?: of)?|some|two|three) (?:more )?(?:things|notes|requests|asks)
      \s(?:${LASTING}|about|to (?:know|keep|remember)|up front|before|for)\b
    |^(?:things )?to (?:remember|keep in mind)$|\b(?:how|the way) (?:i|we) (?:work|like|do things)\b
    |^(?:this|that) (?:goes|applies|holds) (?:for|to)\b|^(?:please )?follow these$
    |^(?:${LASTING}|for (?:future reference|the future|(?:this|the) (?:whole|entire) \w+))$`,
  question: pattern`
    ^(?!.*\b(?:can|could|would|will) (?:you|u) (?:please |pls )?(?:stop|not|always|never|avoid|keep|quit)\b|.*\bfrom now on\b)
    (?:.*\?\W*$|(?:(?:ok|so|and|but|also|wait|hm+),? )*
      (?:why|what'?s?|how|which|where|who|(?:is|are|does|did|should|was) (?:it|this|that|there|the|we|i|you|they)|do (?:i|we|you))\b
      (?! i (?:want|like|work)))`,
  report: pattern`
    (?<!\b(?:i|we|you) )\b${oneOf(`
      says, said, saying, wrote, thinks, claim(?:s|ed), suggest(?:s|ed), recommends, complain(?:s|ed|ing), states, warns,
      according to, told me, tells me, (?:docs|they|people|guidelines) say`)}\b
    |^(?:from|per) the (?:\S+ )?(?:docs|readme|manual|ticket|spec|review)$`,
  passing: pattern`\b${oneOf(`
    for now, right now, this time, this once, for (?:the|a) (?:moment|minute|sec|second), for this (?:one|run|step|commit|test|call),
    (?<!not )yet, temporarily, for today, until (?:\\S+ ){0,5}(?:tomorrow|tonight), in theory, wondering`)}\b`,
  lasting: pattern`\b${LASTING}\b`,
  bareRetraction: pattern`
    ^(?:\w+,? )?(?:actually|on second thought)\b
    |\b(?:(?:scratch|forget|scrap|ignore|disregard) (?:that|what i (?:just )?said)(?: rule)?|take (?:that|it) back|changed my mind|actually,? no)
      \s*(?:[,.!:;-]|$)`,
  cues: {
    negative: pattern`^(?:${DO_NOT}|hands off|no|not|nothing|none|avoid|stop(?! doing that)|leave)\b`,
    firm: pattern`
    \b(?:${LASTING}|always|never|ever|whenever|anywhere|banned|forbidden|prohibited|(?<=(?:is|are|'re) )not allowed|off[- ]limits|hands off|no more)\b
    |\b(?:before|after) (?:you|u|each|every|any|(?:commit|push|merg|delet|deploy)\w*ing)\b|^(?:stop|quit) \w+ing|^(?:ask|check with) .*\b(?:before|first)\b
    |^${DO_NOT} (?:touch|mock|commit|push|.*\b(?:without|anything|any|again|yourself|directly|by hand))\b
    |^(?:use|no|keep|${DO_NOT}) .*\b${CONVENTION}\b|^use \S+, not \S+$`,
    retraction: pattern`
    (?<!(?:don'?t|not|never) )\b${oneOf(`
      forget, ^scratch, ^scrap, disregard, never ?mind, nvm, changed my mind, change of plans?, on second thought,
      take (?:(?:that|it) )?back, stop doing that, moving (?:off|away from), (?:don'?t|no) (?:need|have) to, ^skip the,
      however you like, no longer, any ?more, after all, lift(?:ed|ing)?, ignore (?:what|my|that|the .*(?:rule|thing|bit)), dropping, overruled, was wrong,
      (?:switch|go|going) back to, ^(?:drop|ditch), ^actually no, ^fine$`)}\b
    |\b(?:is|are|'s) (?:fine|ok(?:ay)?|allowed|fair game)(?: now| again| then|$)
    |^(?:you can|you may|feel free to|go ahead and|(?:it'?s )?(?:ok|fine) to)\b(?!.*\b(?:you (?:like|want)|only)\b)`,
    rule: pattern`
    ^(?:${DO_NOT}|avoid|prefer|favou?r|default to|stick (?:to|with)|stay (?:out|away|off|within|inside|in|on|under)|no|nothing (?!(?:happen|chang|work|show|is|was|in the)\w*)|zero|only (?:${MANNER}|${ACT}|${WORK}|touch|edit|modify|ever)|treat|assume|try (?:not to|to (?:keep|avoid))|not a single)\b
    |^(?:keep|leave) .*\b(?:alone|as[- ]is|as (?:it is|they are)|that way|untouched|unchanged|intact|short|small|brief|concise|simple|under|below|out of|in|to|compatible|free|consistent|separate|sorted|pure|minimal)\b
    |^use (?!an? \S+ for the|(?:it|that|this|those|these|the (?:same|one|first|second|other|new|old))\b)
    |^(?:${MANNER}|${ACT})\b.*\b(?:only|instead of|rather than|not|without|throughout|everywhere|everything|anything|by default|consistently)\b
    |^add .* (?:to|for|on|in) (?:every|any) |^${MANNER} .* (?:of|on|in|for|to) (?:every|each|any) |^(?:${MANNER}|${ACT}) (?:\S+ ){0,5}(?:all (?!of|the|this|that|changes|tests)|every |any |each )\w+|^${MANNER} ${KIND} (?:in|as|with|to|at|by|under|through|from|like|after|before|on|using)\b
    |^(?:if|when) .* (?:${DO_NOT}|always|ask me|tell me|stop and) |\b(?:don'?t|doesn'?t|do not) count\b|^(?:when(?:ever)?|if) (?:you|u|in doubt|unsure)(?:'re| are)? (?!get a|have a|can|want|need me|need more|could|done|ready|look|see|run it|open it|click|scroll)|^(?:sign|end|start) (?:off|each|every)\b|^(?:answer|reply|respond|talk|speak|call me|address|refer to|be (?:brief|concise|terse|blunt|direct))\b
    |^(?:we|our team|this (?:repo|project|codebase|team))(?:'re| are| is)? (?:only |all |still )?(?:uses?|don'?t|doesn'?t|do not|only|follows?|prefers?|targets?|supports?|keep|write|stuck (?:on|with)|pinned|can'?t (?:use|add|upgrade)|deploy|name|do \w+)\b
    |^i(?: really|'d| would)? (?:prefer|hate|dislike|rather|can'?t stand|(?:don'?t|do not) (?:want|like) (?!it|this|that|the|how)|(?:want|like|need|expect) (?:${EVERY}|my|no|\w+s (?:to|in|as|with)))
    |^(?:this|it) (?:all )?(?:has to|must|needs to) (?:keep|stay|remain)\b|^(?:you|u) (?:${MODAL}|can'?t|cannot) (?!see|have|be able|find)|\b${EVERY}\b.*\b(?:${MODAL}|${HABIT}|needs?|requires?)\b|^${KIND} (?:always|never) \w+|\bonly (?:unless|except)\b|\bat a time$|^wait for (?:me|my)\b|\bi (?:do |really )?care about\b|^anything (?:\S+ ){1,5}(?:is|gets)\b|^(?:every|all|any) (?:\S+ ){1,4}(?:gets?|uses?|ha(?:s|ve)|in|via|through)\b
    |^(?:\S+ ){1,6}(?:always |only |never )?${HABIT}\b|^${KIND}(?: (?:in|for|on|to|under) \S+(?: \S+)?)? (?:${MODAL}|get|follow|use|take|need|(?:are|get) (?!${FAULT})${PARTICIPLE} (?:in|as|by|with|to|via|through|from|at))\b|\b(?:must|may only|can only)\b
    |\b(?:is|are) (?:read[- ]only|frozen|sacred|locked|generated|vendored|required|the source of truth|not (?:yours|ours|to be))\b
    |^(?:\S+ ){1,5}(?:only|throughout|everywhere|from here)(?: (?:please|pls|here|in .*|for .*))?$|^(?:\S+ ){1,3}for (?:all|every) \w+|^(?:\S+ ){1,3}(?:not|over|instead of|rather than) (?!a |good|work|sure|yet|found|load|show|there|here|right)\S+(?: \S+)?$
    |^(?:\S+ ){0,4}(?:max(?:imum)?|at most|no (?:more|longer) than)(?: is| of)? \d|\b(?:\d+|one|two|three|four|five) ?\w* (?:\w+ ){0,2}(?:max(?:imum)?|min(?:imum)?|tops|at most|or (?:less|fewer))\b`,
    lasting: pattern`
    \b${LASTING}\b|.\b(?:before|after) (?:you |u )|^before (?:you|u) (?:commit|push|merge|say|tell|finish|delete|deploy|add|install|change)|\b(?:before|after) (?:each|every|any)|\bbefore (?:commit|push|merg|say|tell|call|open|touch|delet|chang)\w*ing\b
    |\b(?:for|on|in|with|to) (?:every|any) (?:new |\w+ ){0,3}(?:you|we)\b|\bwhenever\b|\b(?:always|every time)$`,
    strict: pattern`
    ^when i (?:say|type|write)\b|\bonly ever\b|^(?:always|never|no more|(?:stop|quit) (?!doing that)\w+ing|under no|${DO_NOT} ever)\b
    |\b(?:you|u|we|i)(?: ${MODAL}| will|'ll)? (?:always|never)\b|\b${MODAL} (?:always|never)\b
    |\b(?:is|are|be) (?:strictly |totally )?(?:always (?!\d+$)|never (?!exercised|used|set)|banned|forbidden|prohibited|untouchable|not allowed|off[- ]limits|mandatory|a no-go|non-negotiable)\b
    |^(?:ask|check with|confirm with|warn|ping|tell|show) (?:me|us)\b.*\b(?:before|first)\b|^ask (?:before|first)\b|^hands off\b
    |^${DO_NOT} .*\b(?:without|anywhere|anything|any|ever|again|yourself|directly|by hand)\b|^no .*\b(?:anywhere|ever|allowed|at all)\b
    |^${DO_NOT} (?:touch|mock|commit|push|force)\b(?! (?:it|that|this)\b)|^you(?:'re| are) not (?:allowed|to)\b`,
    idle: pattern`
    ^(?:never ?mind|nvm|never (?:seen|heard|had|knew|thought|got|used|worked)|always (?:the same|has|was|wanted))\b
    |^(?:i |we )?${DO_NOT} (?:really |even |quite )?(?:know|think|understand|see|get|worry|care|mind|bother|need|have|remember|recall|believe|follow|feel)\b
    |^no(?: (?:no|idea|clue|luck|dice|change|difference|effect|problem|prob|worries|rush|hurry|need|thanks|errors?|output|response|wait|way|it|its|it's|that|that's|thats|this|i|you|we|the|just|not|good|joy|matter|one|longer|wonder|sorry|keep|go|do|please|let's)\b|$)
    |^(?:\S+ ){1,6}(?<!\b(?:${MODAL}|you|we|to) )(?:always|never|only|keeps?) (?:gets? |comes? back )?${FAULT}\b
    |^(?:i|we|you)(?:'ve| have)? (?:always |never |only |just )?(?:was|were|had|did|got|saw|ran|made|said|thought|forgot|wrote|broke|been|seen|(?!need)\w+ed)\b
    |^(?:it|this|that|they)(?:'s| is| are| was)? (?:still |only |just )?(?:always|never|should|(?:must|needs?)(?! (?:to )?(?:keep|stay|remain))|keeps|stays|goes|only)\b
    |\b(?:should|must) (?:have been|be (?:fine|ok|enough|good|easy|done|there|somewhere|a bug)|work|do it)\b
    |^(?:thanks?|thx|ty|good|great|nice|cool|perfect|awesome|lovely|fine|better|much better|makes sense|sounds|lgtm|looks|works|got it|fair|phew|sorry|oops|all (?:good|done|green|set|of)|both)\b|^(?:use|${DO_NOT}) (?:when|do an?)\b|\b(?:go(?:es)?|drops?|turns?) to (?:${FAULT}|zero)\b|\d{4}[1-9] bytes|\bbe able to\b|^you should consider|^it is required|^your \w+ (?:should|must)|^all the \w+ (?:pass|are|look)|^no \w+ (?:on|when|after) (?!main|master|prod|the|any)|^${KIND} (?:don'?t|do not) (?!count|go|get|belong)|^the (?:\S+ ){1,2}(?:stays|should(?! always| never))\b(?!.*\b(?:at|under|below|in)\b)|^the (?:\S+ ){1,3}(?:is|gets) never \w+ed$|^(?:you|u) keep \w+ing|^only (?:on|when|with|happens)\b|^let(?: me|'?s ${WORK})\b|\bthe following (?!rules)|\bgets? an? (?:\w+ ){0,2}error|\bwhy (?:are|is|do|did)\b|^until (?!i\b)|^any (?:ideas?|suggestions?|thoughts?|clue)|^not (?:a|an|sure|yet)\b|^(?:always|never) \w+[^s]s\b|^no .*\b(?:exists?|found|needed|such)\b|^(?:keep (?:going|at it|digging|looking|trying|working|it up)|keeps? \w+ing|stop(?: there| here| it| that)?$|(?:keep|leave|use) (?:it|that|this)(?: one| as is| then)?$)`,
    task: pattern`^(?:(?!(?:${MANNER}|${ACT}|${DO_NOT}|respect|all|only|in|on|for|if|when|with|and|not|no|as|at|by|to|from|like|is|are|stop|even|before|after|unless|\w+[^s]s)\b)[\w-]+ (?:the|this|these|my|an?) (?!.*\b(?:${MODAL}|never|always)\b)|${WORK}(?![\w-])(?<!^do(?= not))(?!.* (?:to|for|from|on|in) (?:every|any) )|go (?:through|thru|back|with|for)\b|commit (?:and|our|the|this|it|that|all|everything)\b|now\b|next\b(?! time)|(?:i|we) (?:need|want|have|'d like) (?:an?|to|the|you to ${WORK})\b|need\b|(?:write|run|put|explain|push) (?:an?|the|this|that|it|me|up|some)\b|write .* for the\b)`,
    momentary: pattern`
    \b(?:this(?! (?:repo|codebase|project|team|app|house|has to))|that|these|those|it|it'?s|that'?s|they'?re|there'?s?|now|just|still|already|again|seems?|looks?|feels?|works|worked|was|were|did|didn'?t|had|got|can (?!only)\w+|i (?:can'?t|do)|once|then|has been|went|would|could|might|maybe|probably|think|guess|wonder\w*|too|so \w+$|line \d+|yesterday|today|next|immediately|randomly|sometimes|suddenly|after \d+ ?\w+|useless|pointless|annoying|ugly|terrible|awful|confusing|a (?:mess|pain)|i'?ll|i'?m|will|let'?s|${FAULT})\b
    |\b(?:is|are|keeps?) \w+ing\b|\b(?:doesn'?t|isn'?t|aren'?t|won'?t)\b|^the (?!.*\b(?:${MODAL}|is called)\b)|^(?:\S+ ){0,2}\w{3,}ed(?: (?:the|an?|my|by \d+|out)\b|$)|^(?:${MANNER}|${ACT}) (?:the|an?) |^(?:you|\w+ing|with|in other|otherwise|an?other|to be)\b|https?:|[=<>]\s|->`,
    convention: pattern`\b${CONVENTION}\b`,
    reason: pattern`
    ^(?:because|bc|cuz|since|as|so|otherwise|or|it'?s?|that'?s?|this|they(?:'re)?|there'?s?|i(?:'m|'ll|'ve)?|we(?:'re)?|you(?:'re)?|my|our|the|last time|those|these|he|she|people|nobody|some)\b
    |^(?:\S+ ){1,4}(?:is|are|was|were|has|have|will|won'?t|can'?t|doesn'?t|isn'?t|hates?|breaks?|depends?|costs?|owns?|reads|needs|rejects|chokes)\b
    |^(?!${MANNER} |${ACT} )[\w.-]+ \w+s (?:us|me|it|them|the|an?)\b|^${KIND} (?:here )?(?:contain|run|differ|hate|complain|read|rely|depend|import|expect|cost|take|break)\b`,
    dependent: pattern`^(?:not|unless|hands off$|never (?:on|in|to|for|from|with)|except|even|only (?:if|when)|ever$|always$|every time$|no exceptions)\b|\b(?:them|it|those|there|instead|one|any$|that$|that for|that in)\b`,
    condition: pattern`^(?:if|when(?:ever)?|every ?time|any ?time|each time|before|after|unless|for (?:any|all|every|new|(?!now|me\b|example|reference)\w+(?: \w+)?$)|in \w+(?: \w+)?$)\b`,
  },
};
