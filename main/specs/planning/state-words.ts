import type { Phase } from '#contract/planning'
import { PHASE_WORDS } from './labels'

export type State = Exclude<Phase['state'], 'unknown'>

const latin = (words: string) => String.raw`(?<![\p{L}])(?:${words})(?![\p{L}])`

/** Earlier entries win where two start at the same place, so "not done" is read before "done" is reached. */
const WORDS: [State, string][] = [
  [
    'in_progress',
    latin(
      String.raw`partial(?:ly)?|mostly|almost|nearly|half|incomplete|unfinished|(?<![\d.])\d{1,2}(?:\.\d+)? ?%`,
    ),
  ],
  ['in_progress', '部分|基本完成|大部分|即将完成|接近完成|未完全'],
  [
    'pending',
    latin(
      'not|never|pending|planned|to[ _-]?do|deferred|postponed|blocked|waiting|awaiting|on hold|paused|skipped|cancell?ed|failed|open|queued|backlog|ready|next|future|pendiente|offen|ausstehend|geplant|à faire',
    ),
  ],
  ['pending', '未|待|尚未|计划中|計劃中|暂缓|暫緩|暂停|阻塞|跳过|取消|失败|보류|대기'],
  [
    'in_progress',
    latin(
      'in[ _-]?progress|wip|running|ongoing|active|current|started|starting|doing|underway|en[ _]progreso|en curso|en cours|in arbeit|läuft',
    ),
  ],
  ['in_progress', '进行中|進行中|执行中|正在|当前|진행 ?중'],
  [
    'complete',
    latin(
      'completed?|done|finished|shipped|delivered|merged|passed|resolved|fertig|abgeschlossen|erledigt|complet(?:o|a|ado|ada)|conclu[ií]d[oa]|terminée?',
    ),
  ],
  ['complete', '已?完成|完了|已交付|완료'],
]
const ANY_WORD = new RegExp(WORDS.map(([, words]) => `(${words})`).join('|'), 'giu')

/** Emoji mislead: 🔄 stands beside pending work, and ✅ beside partial. They count only where no word does. */
const SYMBOLS: [State, RegExp][] = [
  ['complete', /[✅✓✔☑🟢🟩]/u],
  ['in_progress', /[🔄🚧🟡🟨▶]/u],
  ['pending', /[⏳⬜⏸☐🔲❌⚪🔜]/u],
]

/** These also start remarks, as in "ready for review" and "当前工作已经收尾". */
const WEAK_WORD = /^(ready|next|future|open|active|current|running|starting|当前|正在)$/iu
/** What may stand beside a status word without making a remark of it. */
const FILLER = new RegExp(
  `${latin('is|was|now|yet|up|all|fully|currently|phase|stage|step|focus')}|已经?|全部|阶段|开始|了|中|[^\\p{L}]`,
  'giu',
)
const CLAUSE_END = /[[\]()（）【】,，;；:：.。!！|→]|\s[-–]+\s|[—–]/u
const SYMBOL = new RegExp(SYMBOLS.map(([, { source }]) => source).join('|'), 'u')
/** Unlike "complete", these cannot be the verb that starts a phase's name. */
const FINISHED = new RegExp(`^(?:${latin('completed|done|finished')}|已经?完成|已交付)`, 'iu')

/** The state that a status value gives. What it states first decides, since remarks follow it. */
export function stateIn(value: string): State | undefined {
  const clauses = clausesOf(value)
  for (const [index, clause] of clauses.entries()) {
    const stated = firmStateIn(clause)
    if (stated) return stated
    const symbol = symbolIn(clause)
    if (!symbol) continue
    const next = clauses[index + 1] ?? ''
    const isAlone = !/\p{L}/u.test(clause)
    return (isAlone && !WEAK_WORD.test(next.trim()) && onlyStateIn(next)) || symbol
  }
  return wordIn(value)?.state
}

/** The state that a title ends with, set off by brackets, an emoji, a dash or capitals, and the title without it. */
export function stateAfter(title: string): { name: string; state: State | undefined } {
  const leading = stateAfterNumber(title)
  if (leading) return leading
  const separators =
    /[[(（【]|\p{Extended_Pictographic}|[✓☐]|\s[-–—|]+\s|——|(?<=\s)(?=[A-Z][A-Z_ ]{3,}(?:$|[-–—(（,，]))/gu
  for (const { index } of title.matchAll(separators)) {
    const [head, suffix] = [title.slice(0, index), title.slice(index)]
    const state = index > 0 ? statedBy(suffix) : undefined
    if (!state) continue
    // "Build completed - waiting for review" and "Mark orders done - waiting for review" read alike.
    const isRemark = !SYMBOL.test(suffix) && !onlyStateIn(clausesOf(suffix)[0] ?? '')
    if (isRemark && endsWithComplete(head)) break
    return { name: head.replace(/[\s:：\-–—]+$/, ''), state }
  }
  return { name: title, state: symbolIn(title) }
}

/** The state of a clause that says nothing else, such as "not started" or "已完成". */
export function onlyStateIn(clause: string): State | undefined {
  const isOnly = clause.replace(ANY_WORD, '').replace(FILLER, '') === ''
  const words = wordsIn(clause)
  return isOnly ? (words.find(({ isWeak }) => !isWeak) ?? words[0])?.state : undefined
}

export function clausesOf(text: string): string[] {
  return text.split(CLAUSE_END).filter((clause) => clause.trim() !== '')
}

/** As in "Phase 2 completed". After a colon stands the name, so there only a remark marks it as a state. */
function stateAfterNumber(title: string): { name: string; state: State } | undefined {
  const [name] = PHASE_WORDS.flatMap((word) => word.exec(title)?.[0] ?? [])
  if (name === undefined) return undefined
  const rest = title.slice(name.length).trim()
  const [first = '', remark] = clausesOf(rest)
  if (/^[:：]/.test(rest)) {
    const isRemarked = remark !== undefined && !onlyStateIn(remark) && !symbolIn(remark)
    const state = isRemarked ? onlyStateIn(first) : undefined
    return state && { name, state }
  }
  if (!/^\p{L}/u.test(rest)) return undefined
  const state = FINISHED.test(first) ? 'complete' : onlyStateIn(first)
  return state && { name, state }
}

/** "(done in May)" is a state, while "(mark orders done)" and "- Complete the import" are part of a name. */
function statedBy(suffix: string): State | undefined {
  const words = suffix.replace(/^[^\p{L}\p{N}]+(status|状态)?[:：\s]*/iu, '')
  const word = wordIn(words)
  if (word?.index !== 0) return undefined
  const followsDash = !/^[[(（【]|^\p{Extended_Pictographic}/u.test(suffix)
  if (!followsDash) return stateIn(suffix)
  const rest = words.slice(word.length)
  const goesOn = /^(\s*|-)\p{L}/u.test(rest) && !onlyStateIn(clausesOf(words)[0] ?? '')
  const isName =
    word.state === 'complete' ? !FINISHED.test(words) || !/^\s(on|in|at)\b/.test(rest) : word.isWeak
  return goesOn && isName ? undefined : stateIn(suffix)
}

/** Beside a symbol, a word counts only if it comes first: "✅ partial", but not "✅ tests pass and nothing is pending". */
function firmStateIn(clause: string): State | undefined {
  const word = wordsIn(clause).find(({ isWeak }) => !isWeak)
  const symbolAt = clause.search(SYMBOL)
  const isRemark = word && symbolAt !== -1 && /\p{L}/u.test(clause.slice(symbolAt, word.index))
  return onlyStateIn(clause) ?? (isRemark ? undefined : word?.state)
}

function endsWithComplete(text: string): boolean {
  const last = wordsIn(text).at(-1)
  return last?.state === 'complete' && text.slice(last.index + last.length).trim() === ''
}

function wordsIn(text: string): { state: State; index: number; length: number; isWeak: boolean }[] {
  return [...text.matchAll(ANY_WORD)].flatMap(({ 0: word, index, ...groups }) => {
    const state = WORDS.find((_, at) => groups[at + 1] !== undefined)?.[0]
    return state ? { state, index, length: word.length, isWeak: WEAK_WORD.test(word) } : []
  })
}

function wordIn(text: string) {
  return wordsIn(text)[0]
}

function symbolIn(text: string): State | undefined {
  return SYMBOLS.find(([, symbols]) => symbols.test(text))?.[0]
}

/** What stands between a list item's brackets. */
export function stateOfMark(mark: string): State | undefined {
  if (/^\s*[xX✓✔]\s*$/.test(mark)) return 'complete'
  if (/^[~/>-]$/.test(mark)) return 'in_progress'
  return mark.trim() === '' ? 'pending' : stateIn(mark)
}
