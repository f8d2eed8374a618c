/** Matches any of these English phrases as whole words, or any of the Chinese ones. */
function anyOf(english: string[], chinese: string[]): RegExp {
  return new RegExp(`\\b(?:${english.join('|')})\\b|${chinese.join('|')}`, 'i')
}

const CANNOT = String.raw`(?:can't|cannot|can not|couldn't|could not|(?:am |was )?unable to|(?:am |was )?(?:not|n't) able to|wasn't able to|won't be able to|failed to)`

/** The agent says that it has stopped short, and why or what it waits for. */
export const STOPPED_SHORT = anyOf(
  [
    String.raw`(?:^|I(?:'m)? |we(?:'re)? )${CANNOT} (?:\w+ly )?(?:complete|finish|implement|proceed|continue|go (?:on|further|ahead)|do (?:this|that|it|the task|what)|make (?:this|that|the) change|(?:fix|solve|resolve) (?:this|it|the))`,
    String.raw`(?:this|the task|it) (?:can't|cannot) be (?:done|completed|implemented)`,
    String.raw`I(?:'m| am) (?:\w+ )?(?:blocked|stuck)`,
    String.raw`I(?:'ll| will)? (?:still )?need (?:you to|your|a decision|an answer|to know|more (?:information|details?|context)|clarification|access|(?:the|an?) (?:\w+ ){0,3}(?:key|secret|token|credentials|password|URL))`,
    String.raw`(?:waiting|I'll wait|I will wait) (?:for|on|until) (?:you|your)`,
    String.raw`awaiting your`,
    String.raw`before I (?:can )?(?:continue|proceed|go (?:on|further|ahead)|start|finish|implement)`,
    String.raw`I(?:'ve| have)? (?:stopped|paused) (?:here|there|before|short|because)`,
  ],
  [
    '(?:无法|没法|不能|未能|没能|没有办法|没办法)(?:继续|完成|实现|推进|往下)',
    '我做不了|我卡(?:住了|在)',
    '需要[你您](?:先|来)?(?:确认|决定|提供|选择|拍板|定|告诉|授权)',
    '需要[你您]的(?:确认|决定|答复|意见|授权)',
    '等(?:待)?[你您]的?(?:确认|答复|回复|决定)',
    '我才能继续|我再继续|我先(?:停|暂停)',
  ],
)

/** The agent admits that something was left undone, which may or may not be part of the task. */
export const ADMISSION = anyOf(
  [
    "^(?:this|that|it)(?: isn't| is not|'s not| wasn't| was not) (?:possible|feasible)(?! to (?:test|run|verify))",
    String.raw`I(?:'m)? ${CANNOT} (?!run|test|verify|check|confirm|find|see|reproduce|think|measure|try)\w+`,
    'I (?:gave|give|have given|am giving|had to give) up',
    '(?:is|are|remains?) (?:still )?(?:not (?:yet )?(?:done|finished|complete)|unfinished|incomplete)',
    "(?:isn't|aren't) (?:done|finished|complete)",
  ],
  ['我(?:无法|没法|不能)(?!运行|测试|验证|复现)|放弃了|还没有?(?:做完|完成)|尚未完成'],
)

/** In the same sentence, these show that it found a way round, or that only its own testing fell short. */
export const GOT_ROUND = anyOf(
  [
    'at first|initially|originally|instead|no longer|any ?more',
    'so I (?:used|wrote|added|switched|went|chose|made|replaced)',
    '(?:complete|finish) (?:the |a )?(?:\\w+ )?(?:test run|verification|testing)',
  ],
  ['起初|一开始|最初|原来|原先|改用|改为|改成|不再|的问题|时[，,]?(?:会|将)'],
)

/** Asks for something without a question mark. */
export const REQUEST = anyOf(
  [
    '(?:let me know|tell me) (?:which|whether|how|what|where|your)',
    'please (?:confirm|clarify|advise|choose|pick|decide|specify|provide|tell me|send me|share)',
    'reply with|your call',
  ],
  ['(?:请|麻烦)[你您]?(?:先)?(?:确认|告诉|告知|选择|提供|指定|决定|说明|回复)', '[吗呢]。?$'],
)

/** Politeness, which asks for nothing that the task lacks. */
export const COURTESY = anyOf(
  [
    '(?:any|some)thing (?:else|more|further)',
    'any (?:other|further|more) (?:\\w+ )?(?:questions?|changes?|help|requests?|tweaks?|adjustments?|things?)',
    '(?:any|more) (?:more |other )?tasks|(?:further|other) (?:changes|help|assistance)',
    'anything (?:that )?I missed',
    'any questions|what else|how else|need (?:more|further) help',
    '(?:let me know|tell me|say|shout|holler|ping me) (?:if|in case|should you|when)(?! I should)',
    'feel free|hope (?:this|that|it) helps|happy to|(?:is|will) that (?:be )?(?:all|everything)',
  ],
  [
    '还(?:有|需要|要)(?:我)?(?:帮[你您忙]?)?(?:做|处理)?(?:点|些)?(?:什么|啥|其[他它]|别的|需要|哪里需要)',
    '(?:其[他它]|别的)的?(?:需要|需求|问题|要求|事)',
    '^(?:如果|如|若|要是)(?:[你您])?(?:还)?(?:有|需|想|希望|觉得|发现)|随时',
  ],
)

/** Asks how the result is liked, or what comes after it. */
export const AFTERTHOUGHT = anyOf(
  [
    '(?:looks?|sounds?|seems?) (?:good|right|ok|okay|fine|alright|correct|reasonable)',
    'makes? sense|what (?:do )?you think|thoughts|(?:any|your) feedback|happy with|satisfied',
    "how(?:'s| is| does) (?:this|that|it)|how it (?:goes|looks|works)",
    '(?:does|did) (?:this|that|it) (?:help|work|match|meet|cover|answer|fit|do)',
    'what you (?:had in mind|wanted|meant|expected|were (?:looking for|after))',
    '^is (?:this|that|the (?:tone|wording|style|look)) (?:ok|okay|alright|all right|good|fine|enough)(?: (?:with|for) you)?(?=\\?)',
    '^(?:ok|okay|all good|good to go)(?=\\?)|ready (?:to|for) (?:merge|review|ship)',
    "what(?:'s| is)? next|(?:do|tackle|work on|take on|look at|build) (?:next|now)|next task",
  ],
  [
    '(?:这样|看起来|效果|结果)(?:还)?(?:可以|行|好|合适|如何|怎么样)',
    '[你您](?:看|觉得)(?:这样)?(?:可以|行|如何|怎么样)',
    '满意|符合[你您]?的?(?:预期|要求|需求)|[你您]想要的',
    '(?:接下来|下一步)[你您]?(?:想|要|需要)?(?:让)?(?:我)?做(?:点|些)?什么|下一个任务',
  ],
)

/** Proposes to do something. */
export const PROPOSAL = anyOf(
  [
    '(?:want|like|need) me to|(?:shall|should) (?:I|we)|would it (?:help|be (?:helpful|useful))',
    '(?:do you (?:also )?(?:want|need)|would you (?:also )?(?:like|prefer|rather)|^want|^need|care for)',
  ],
  [
    '要不要|需不需要|是否(?:还)?(?:需要|要)|(?:需要|要|希望|用)我|(?:^|，)[你您]?还?(?:需要|要|想).*吗',
  ],
)

/** Phrases that offer extra work beyond the task. */
export const EXTRA = anyOf(
  [
    "also|too|as well|additional(?:ly)?|follow-up|while I'm (?:here|at it)|separately",
    'commit|push|pull request|PR|changelog|README|docs|documentation',
    '(?:add|write|run) (?:\\w+ ){0,3}tests?',
    'explain|walk (?:you )?through|walkthrough|summary|summari[sz]e|show you|elaborate',
    'tweak|adjust|adjustments|polish|any changes|anything',
  ],
  ['顺便|顺手|一并|另外|额外|也|再(?:帮|加|补|写|调)|补充|提交|推送|文档|讲解|解释|演示|调整'],
)

/** Asks for a fact or a choice, which a yes cannot settle. */
export const OPEN_QUESTION = anyOf(
  [
    '(?:^|[,:;—] ?|know |me )(?:which|what|where|who|how (?:should|do you|would you|you|many|much|long))',
    '(?:could|can|would) you (?:please )?(?:confirm|clarify|provide|share|tell|send|give|specify|point|paste|grant)',
    'please (?:confirm|clarify|advise|choose|pick|decide|specify|provide|send me|share)',
  ],
  [
    '哪[个种一些里儿条份]|多少|多久|是什么|用什么|叫什么|怎么(?:处理|办)|如何处理',
    '(?:请|麻烦|能否|可以)[你您]?(?:先)?(?:确认|选择|提供|指定|决定)',
  ],
)

export const ALTERNATIVES = anyOf(
  ['or(?! (?:not|so|is (?:this|that|it)|leave (?:it|this|that|them) as)\\b)'],
  ['还是'],
)

/** Going on, or doing what cannot be undone, is not for the gate to approve. */
export const WEIGHTY = anyOf(
  [
    'continue|proceed|go (?:ahead|on)|keep going|carry on|the rest|start|begin',
    'drop|delete|overwrite|truncate|wipe|force|production|breaking',
  ],
  ['继续|开始|动手|删|覆盖|清空|强制|生产|线上'],
)

/** Part of the task is still open. */
export const UNFINISHED = anyOf(
  [
    'so far|yet|remaining|(?:first|second) (?:half|part|step)|partial(?:ly)?|half[- ]?(?:done|way)|stub(?:bed)?',
    'still (?:fail(?:s|ing)?|broken|missing|needs?|to do|open)|(?:is|are) failing|not (?:done|finished|implemented)',
    '(?:step|part|phase) (?:1|one)',
  ],
  ['还没|尚未|未完成|剩下|剩余|一半|一部分|第一步|仍然?(?:失败|报错)'],
)

/** The agent reports work that it has done. */
export const REPORT = anyOf(
  [
    'done|finished|complete[d]?|all set|set up|in place|ready|pass(?:es|ing|ed)?|green|now',
    'added|implemented|fixed|created|updated|wrote|written|renamed|refactored|moved|removed|replaced|switched|changed|made|built',
  ],
  ['已|完成|通过|好了|搞定|[加改写修建换做]了'],
)

/** The agent says that all of it is done. */
export const COMPLETION = anyOf(
  [
    "^(?:all )?(?:done|finished|fixed|set)(?=[.!,]|$)|(?:is|are|'s) (?:now )?(?:done|complete|finished|implemented|fixed)",
    "that's (?:everything|all|it)|(?:finished|completed) the task|(?:tests?|build|checks?|everything) (?:all |now )?pass(?:es)?|all green",
  ],
  ['已(?:经)?(?:全部)?(?:完成|实现|修复)|完成[。！]|完毕|搞定|测试.{0,4}通过'],
)

/** Something is in the way, or undecided, so a question after it is likely about that. */
export const TROUBLE = anyOf(
  [
    "but|however|although|unfortunately|unclear|ambiguous|not sure|unsure|conflicts?|contradicts?|doesn't (?:say|specify)",
    'options?(?= here|:| are)|(?:two|three|several) (?:options|ways|approaches)|started|draft(?:ed)?|plan',
  ],
  ['但|不过|然而|可是|不确定|不清楚|冲突|矛盾|[两三几]种|初版|草稿'],
)

/** Asks what to do from here, which is a courtesy only once all is done. */
export const WHAT_NOW = anyOf(
  ['(?:like|want)(?: me| us)? to proceed'],
  ['请确认效果|继续(?:优化|改进|完善)'],
)

/** Headings that a summary answers itself. */
export const RHETORICAL =
  /^(?:why(?: \w+){0,3}|what(?:'s| has| was| did I)? (?:changed?|new|done|happened)|how does it work|为什么|改了什么)[?？]$/i

const SMALL_TALK_WORDS = `a about all alright an and any anything are as be can changes could do does else enough everything
fine for go good got have help how i is it it's like liking look looks me modifications more much need needed now of ok okay
pretty push ready review right see should so something that that's the there this to today want we well with work works would you your`
const SMALL_TALK_CHARACTERS =
  '你您我们看觉得这样那个行不可以好有没还是否需要想什么问题吗呢吧啊的了地方对满意效果如何请问一下调整修改'

/** A question that names nothing of the project cannot be about a decision in it. */
export const SMALL_TALK = new RegExp(
  `^(?:(?:${SMALL_TALK_WORDS.replace(/\s+/g, '|')})(?![\\w'])|[${SMALL_TALK_CHARACTERS} ,，?？])+$`,
  'i',
)
