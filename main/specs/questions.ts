import type { Language } from '#contract/workflow'
import { oneLine } from '../system/text'
import { boxOn } from './plan/markdown/boxes'
import { headingOn } from './plan/markdown/headings'
import { labelKey } from './plan/markdown/inline'
import { scanLines, type Line } from './plan/markdown/lines'
import { applySplices, insertion, lineEndOf, type Splice } from './splice'

const OPEN_TITLE =
  /^(open|unresolved|key)?questions$|^(待澄清|待定|待确认|开放|未决)(的)?(问题|事项)?$/
const ANSWERED_TITLE = /^clarifications?$|^澄清(记录)?$/
/** It may hold brackets of its own, as in `string[]`. */
const MARKER =
  /\[(?:NEEDS\s+CLARIFICATION|需要?澄清|待澄清)\s*[:：]((?:[^[\]]|\[[^[\]]{0,200}\]){1,2000})\]/gi
const CODE_SPAN = /`[^`]*`/g
const OUTER_ITEM = /^ ?(?:[-*+]\s|\d{1,3}(?:[.)]\s|[、．）]))\s*(\S.*)$/
const STARTS_BLOCK = /^\s*(?:[-*+]\s|\d{1,3}(?:[.)]\s|[、．）])|[|>]|[-*_]{3})/
const NO_QUESTION = /^(none|n\/a|暂?无)[\p{P}\s]*$/iu
const ASKED = /^\s*[-*+]\s+\**(?:Q|问)\**\s*[:：]\**\s*(.+)$/
const ANSWER = /^\s*(?:[-*+]\s+)?\**(?:A|答)\**\s*[:：]\**\s*(.+)$/
/** spec-kit puts both on one line. */
const INLINE_ANSWER = /\s*(?:→|->)\s*\**A\**\s*[:：]\**\s*/

const WORDS = {
  en: { title: 'Clarifications', q: 'Q:', a: 'A:' },
  zh: { title: '澄清记录', q: '问：', a: '答：' },
}

/**
 * Two spellings of a question are one if only spacing, emphasis, capitals at the start of words and
 * a sentence's punctuation differ. Every other sign counts: "> 20" is not "< 20", nor "1.5" "15".
 */
export function questionKey(text: string): string {
  return text
    .replace(/[，。、；：？！]/g, ' ')
    .normalize('NFKC')
    .replace(/[`\\]|\*\*(?=\p{L})|(?<=[\p{L}?])\*\*/gu, '')
    .replace(/[“”]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/\s+/g, ' ')
    .replace(/(?<=[\p{L}\p{N})"'])[,.;:](?= |$)| ?[?!.]{1,3} ?$/gu, ' ')
    .replace(/(?<!\p{L})\p{Lu}\p{Ll}*(?!\p{L})/gu, (word) => word.toLowerCase())
    .replace(/\s+/g, ' ')
    .replace(/(?<![a-z\d]) | (?![a-z\d])/gi, '')
}

/** The items under "Open questions" that are not ticked, and every `[NEEDS CLARIFICATION: …]`. */
export function openQuestions(text: string): string[] {
  const lines = unwrapped(scanLines(text).lines)
  const listed = linesUnder(lines, OPEN_TITLE).flatMap((line) => {
    const item = OUTER_ITEM.exec(line.content)?.[1]
    const box = boxOn(line)
    if (!item || box?.checked || box?.skipped) return []
    const question = box?.text ?? item
    return NO_QUESTION.test(question) || markedQuestions(question).length > 0 ? [] : question
  })
  const marked = lines.flatMap(({ content }) => markedQuestions(content))
  return [...listed, ...marked].map((question) => question.trim()).filter(Boolean)
}

export function recordedAnswers(text: string): { question: string; answer: string }[] {
  return answerEntries(text).map(({ question, answer }) => ({ question, answer }))
}

/** Undefined if the text has no answer to that question. */
export function withAnswerChanged(
  text: string,
  question: string,
  answer: string,
): string | undefined {
  const splices = answerEntries(text)
    .filter((entry) => questionKey(entry.question) === questionKey(question))
    .map(({ line, answer: old }) => ({
      start: line.start,
      end: line.end,
      text: line.content.slice(0, line.content.lastIndexOf(old)) + inert(answer),
    }))
  return splices.length > 0 ? applySplices(text, splices) : undefined
}

/** Each with the line that holds its answer. */
function answerEntries(text: string) {
  const lines = linesUnder(unwrapped(scanLines(text).lines), ANSWERED_TITLE)
  return lines.flatMap((first, index) => {
    const next = lines[index + 1]
    const asked = ASKED.exec(first.content)?.[1]
    const below = ANSWER.exec(next?.content ?? '')?.[1]
    const [question, answer] = below ? [asked, below] : (asked?.split(INLINE_ANSWER) ?? [])
    const line = next && below ? next : first
    return question && answer ? { question: question.trim(), answer: answer.trim(), line } : []
  })
}

/** Without line breaks and comment openers, a text cannot change the document's structure. */
function inert(value: string): string {
  return oneLine(value, Infinity).replaceAll('<!--', '<\\!--')
}

/** Adds an answer under "Clarifications", and ticks the question's box if it has one. */
export function withAnswer(
  text: string,
  question: string,
  answer: string,
  language: Language,
): string {
  const { lines: all, unclosed } = scanLines(text)
  // Nobody would find an answer inside a fence or a comment that never ends.
  const lines = unclosed ? all.slice(0, unclosed.line - 1) : all
  const lineEnd = lineEndOf(text)
  const { title, q, a } = WORDS[language]
  const entry = [`- **${q}** ${inert(question)}`, `  **${a}** ${inert(answer)}`]

  const heading = lines.find((line) => ANSWERED_TITLE.test(labelKey(headingOn(line)?.text ?? '')))
  const lastEntry = linesUnder(lines, ANSWERED_TITLE).findLast(({ raw }) => raw.trim() !== '')
  const anchor = lastEntry ?? heading ?? lines.findLast(({ raw }) => raw.trim() !== '')
  const lead = lastEntry ? [] : heading ? [''] : ['', `## ${title}`, '']
  const added = ['', ...lead, ...entry].join(lineEnd) + (anchor?.lineEnd ? '' : lineEnd)
  const splices: Splice[] = [insertion(anchor ? anchor.start + anchor.raw.length : 0, added)]

  for (const line of linesUnder(unwrapped(lines), OPEN_TITLE)) {
    const box = boxOn(line)
    if (box && questionKey(box.text) === questionKey(question))
      splices.push({ ...box.mark, text: 'x' })
  }
  return applySplices(text, splices)
}

/** A marker in a code span is an example. */
function markedQuestions(text: string): string[] {
  const prose = text.replace(CODE_SPAN, (span) => ' '.repeat(span.length))
  return [...text.matchAll(MARKER)]
    .filter(({ index }) => prose[index] === '[')
    .map(([, question = '']) => question)
}

/** `end` is where its text ends in the whole text. */
type JoinedLine = Line & { end: number }

/** Joins the lines of a wrapped item or paragraph onto its first. */
function unwrapped(lines: Line[]): JoinedLine[] {
  const joined: JoinedLine[] = []
  let open: JoinedLine | undefined
  for (const line of lines) {
    const { content } = line
    const end = line.start + content.trimEnd().length
    const isProse = content.trim() !== '' && !headingOn(line)
    const startsAnew = STARTS_BLOCK.test(content) || ANSWER.test(content) || boxOn(line)
    if (open && isProse && !startsAnew) {
      open.content += ` ${content.trim()}`
      open.end = end
      continue
    }
    const copy = { ...line, content: content.trimEnd(), end }
    joined.push(copy)
    open = isProse ? copy : undefined
  }
  return joined
}

export function linesUnder<Each extends Line>(lines: Each[], title: RegExp): Each[] {
  let level: number | undefined
  return lines.filter((line) => {
    const heading = headingOn(line)
    if (heading && (level === undefined || heading.level <= level)) {
      level = title.test(labelKey(heading.text)) ? heading.level : undefined
      return false
    }
    return level !== undefined
  })
}

const VAGUE =
  /\b(TBD|TBC|TODO|maybe|perhaps|somehow|and so on|etc|as needed|if necessary|to be decided)\b|\?\?\?|待定|待确认|可能|也许|或许|等等|视情况/i

/** Lines whose wording leaves something undecided, although they ask no question. */
export function vagueLines(text: string): { line: number; text: string }[] {
  const prose = scanLines(text).lines.filter(
    (line) => !headingOn(line) && VAGUE.test(line.content.replace(CODE_SPAN, '')),
  )
  return prose.map(({ number, content }) => ({ line: number, text: content.trim() }))
}
