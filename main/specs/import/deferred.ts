const LABEL =
  /^(?:(?:phase|task|step)\s*[\dA-Z][\d.]*|第?\s*[\d.]+\s*(?:阶段)?|阶段\s*\d+)?[^\p{L}]*/iu
const WORK =
  'work|tasks?|items?|features?|enhancements?|improvements?|considerations?|extensions?|ideas|phases?|iterations?|scope|follow-?ups?|clean-?up|stories|roadmap'
/** "Deferred loading" and "Future-proof the API" are work to do, so the next word matters. */
const STARTS_DEFERRED = new RegExp(
  String.raw`^(?:(?:deferred|postponed|future|later)(?:\s*(?:$|[:(/&–—]|- )|\s+(?:${WORK}|to|until|for|post-\w+)\b)` +
    String.raw`|out[ -]of[ -]scope|not in (?:scope|this \w+)|non-goals?|post-(?:mvp|v1)\b|nice[ -]to[ -]haves?` +
    '|(?:延期|延后|暂缓|推迟|未来|后续)的?(?:$|[（(：:]|工作|任务|事项|优化|改进|增强|扩展|迭代|版本)|不在.{0,4}范围|范围外)',
  'i',
)
const MARKED_DEFERRED =
  /(?:[([（]|\s[-–—]\s)[^\p{L}]{0,4}(?:deferred|postponed|future|out of scope|post-mvp|延期|暂缓|推迟)(?:\s*(?:$|[)\]）,:;–—-])|\s+(?:to|until|for|work)\b)/iu

/** Whether a heading says that its section is not to be done now. */
export function isDeferredTitle(title: string): boolean {
  const start = title.slice(0, 300)
  return STARTS_DEFERRED.test(start.replace(LABEL, '')) || isMarkedDeferred(start)
}

/** As in "Sync (deferred)". A task's own title needs such a mark, since "Deferred tasks" may be what it builds. */
export function isMarkedDeferred(title: string): boolean {
  return MARKED_DEFERRED.test(title)
}
