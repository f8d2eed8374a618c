import { taskStatusSchema, type TaskStatus } from '#contract/progress'
import { applySplices, type Splice } from '../splice'
import { isChinese, vocabulary, withoutNotes, type Span } from './markdown/inline'

export interface StatusReading {
  status: TaskStatus
  /** `conflict`: the emoji and the word disagree, and the emoji has won. */
  doubt: 'unknown' | 'conflict' | null
}

/** The first emoji of each status is the one that we write. */
const EMOJI: Record<TaskStatus, [string, ...string[]]> = {
  pending: ['🟦', '⬜', '🔲', '☐', '⚪', '🔵'],
  in_progress: ['🟨', '🔄', '🚧', '🟡'],
  completed: ['🟩', '✅', '✔', '✓', '☑', '🟢'],
  failed: ['🟥', '❌', '✖', '✗', '🔴'],
  timeout: ['⏱️', '⏱', '⏰'],
}

const CHINESE: Record<TaskStatus, string> = {
  pending: '空闲',
  in_progress: '进行中',
  completed: '完成',
  failed: '失败',
  timeout: '超时',
}

/** These are read as "in progress", but are never reused when writing another task's status. */
const PARTLY_DONE = ['部分完成', 'partial', 'partlydone', 'partiallydone', 'partiallycomplete']
const isPartlyDone = vocabulary({ yes: PARTLY_DONE })

const statusOfWord = vocabulary<TaskStatus>({
  pending: [
    ...['pending', 'idle', 'todo', 'open', 'new', 'notstarted', 'planned', 'ready', 'queued'],
    ...['空闲', '空閒', '待办', '待处理', '待执行', '待开始', '未开始', '未完成'],
  ],
  in_progress: [
    ...['inprogress', 'running', 'doing', 'started', 'active', 'wip'],
    ...['进行中', '進行中', '执行中', '运行中', ...PARTLY_DONE],
  ],
  completed: ['completed', 'complete', 'done', 'finished', 'merged', '完成', '已完成', '已合并'],
  failed: ['failed', 'fail', 'failure', 'error', '失败', '失敗', '已失败'],
  timeout: ['timeout', 'timedout', '超时', '超時', '已超时'],
})

/** With more words these are no status, as in "complete rewrite needed". */
const STARTS_SENTENCE = /^(complete|error|fail|new|open|ready|active)$/i

interface Parts {
  emoji?: Span
  word?: Span
}

function partsOf(text: string): Parts {
  const beforeNote = text.split(/[(（]/, 1)[0] ?? ''
  const find = (pattern: RegExp): Span | undefined => {
    const match = pattern.exec(beforeNote)
    if (!match) return undefined
    return { start: match.index, end: match.index + match[0].length, text: match[0] }
  }
  const emoji = find(/[\p{Extended_Pictographic}✓✗☐]\ufe0f?/u)
  const words = find(/\p{L}{1,40}(?:[ _-]\p{L}{1,40}){0,4}/u)
  const word = words && (leadingStatus(words) ?? words)
  const isInRemark =
    word &&
    emoji &&
    statusOfWord(word.text) &&
    /\S/.test(beforeNote.slice(word.end, emoji.start).replace(/[*_`]/g, ''))
  return { emoji: isInRemark ? undefined : emoji, word }
}

/** The status that some words start with, as "done" in "done last week". */
function leadingStatus({ start, text }: Span): Span | undefined {
  const words = text.split(' ')
  const stated = words
    .map((_, dropped) => words.slice(0, words.length - dropped).join(' '))
    .find((first) => statusOfWord(first) && (first === text || !STARTS_SENTENCE.test(first)))
  return stated === undefined ? undefined : { start, end: start + stated.length, text: stated }
}

function statusOfEmoji(emoji: string): TaskStatus | undefined {
  const bare = emoji.replace('\ufe0f', '')
  return taskStatusSchema.options.find((status) => EMOJI[status].includes(bare))
}

export function readStatusText(text: string): StatusReading {
  const { emoji, word } = partsOf(text)
  const byEmoji = emoji && statusOfEmoji(emoji.text)
  const byWord = word && statusOfWord(word.text)
  if (byEmoji && byWord && byEmoji !== byWord) return { status: byEmoji, doubt: 'conflict' }
  const status = byEmoji ?? byWord
  if (status) return { status, doubt: null }
  return { status: 'pending', doubt: /^[\s—–－-]*$/.test(withoutNotes(text)) ? null : 'unknown' }
}

/** Writes statuses the way that one plan does. */
export class StatusWriter {
  private readonly examples = new Map<TaskStatus, Parts>()
  /** The style to copy for a cell that has no status of its own yet. */
  private readonly model: string

  constructor(texts: Iterable<string>, header: string) {
    let model: string | undefined
    for (const text of new Set(texts)) {
      const parts = partsOf(text)
      const { status, doubt } = readStatusText(text)
      if (doubt || !(parts.emoji ?? parts.word)) continue
      model ??= withoutNotes(text).trim()
      const word = parts.word?.text
      const isUsable = word === undefined || (statusOfWord(word) && !isPartlyDone(word))
      if (isUsable && !this.examples.has(status)) this.examples.set(status, parts)
    }
    this.model = model ?? (isChinese(header) ? `🟦 ${CHINESE.pending}` : 'pending')
  }

  /** Changes the emoji and the word, and keeps any emphasis or note around them. */
  rewrite(text: string, status: TaskStatus): string {
    const reading = readStatusText(text)
    if (reading.status === status && reading.doubt !== 'conflict') return text
    const { emoji, word } = partsOf(text)
    if (!emoji && !word) return `${this.write(status)} ${noteInCell(text)}`.trim()

    const splices: Splice[] = []
    if (emoji) splices.push({ ...emoji, text: this.emojiFor(status) })
    if (word) splices.push({ ...word, text: this.wordFor(status, word.text) })
    const rewritten = applySplices(text, splices)
    const isSentence = word && !statusOfWord(word.text) && /^ \p{L}/u.test(text.slice(word.end))
    if (!word || (!isSentence && readStatusText(rewritten).status === status)) return rewritten
    // The rest of a sentence would run into the new word, so the whole sentence becomes a note.
    return `${this.wordFor(status, word.text)} (${text})`
  }

  write(status: TaskStatus): string {
    return this.rewrite(this.model, status)
  }

  private emojiFor(status: TaskStatus): string {
    const example = this.examples.get(status)?.emoji?.text
    return example && statusOfEmoji(example) ? example : EMOJI[status][0]
  }

  private wordFor(status: TaskStatus, old: string): string {
    const example = this.examples.get(status)?.word?.text
    if (example && isChinese(example) === isChinese(old)) return example
    if (isChinese(old)) return CHINESE[status]
    if (old === old.toUpperCase()) return status.toUpperCase()
    if (old === old.toLowerCase()) return status
    return status.charAt(0).toUpperCase() + status.slice(1).replace('_', ' ')
  }
}

function noteInCell(text: string): string {
  const start = text.search(/[(（]/)
  return start === -1 ? '' : text.slice(start)
}
