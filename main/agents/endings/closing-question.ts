import { oneLine } from '../../system/text'
import * as phrases from './phrases'

/**
 * What the end of a message asks of the user. The weaker the request, the less evidence of finished
 * work is needed to overrule it.
 */
export interface ClosingQuestion {
  text: string
  /**
   * - `offer`: more work or a request for praise, which finished work can do without.
   * - `open`: the words alone do not tell.
   * - `decision`: the agent needs an answer, or says that it cannot go on.
   */
  weight: (typeof WEIGHTS)[number]
}

const WEIGHTS = ['offer', 'open', 'decision'] as const
type Weight = ClosingQuestion['weight']

/** A question is near the end, however long the message is. */
const TAIL_LENGTH = 4000
const LIST_ITEM = /^\s*([-*+•]|\(?\d+[.)、]|\(?[a-z][.)])\s/i
/** The brief asks for both of these lines. */
const COMMIT_LINE = /^[ >*_`#-]{0,8}commit[*_`]*:.*$/gim
const MARKED_QUESTION = /^(?:question|提问)\s?[:：]/i
const SENTENCE_END = /(?<=[.!?][)]?)\s+|(?<=[。！？])|\n/
const QUESTION_MARK = /[?？][)）]?$/
/**
 * Earlier in a message, a question that does not address the user is one that the agent goes on to
 * answer.
 */
const ADDRESSED = /\b(?:you|your)\b|[你您]/i
const PROPOSING = /\b(?:should|shall)\b|要不要|还是/i

/** The question that a message ends in, if it does. Options listed after a question belong to it. */
export function closingQuestion(message: string): ClosingQuestion | undefined {
  const prose = message
    .replace(/```[\s\S]*?```/g, '')
    .slice(-TAIL_LENGTH)
    .replace(COMMIT_LINE, '')
  const paragraphs = prose.split(/\n\s*\n/).filter((paragraph) => paragraph.trim() !== '')
  const sentences = paragraphs.map(sentencesOf)
  const context = contextOf(sentences.flat())
  const isList = (index: number) => LIST_ITEM.test(paragraphs[index] ?? '')
  const ending = Math.max(
    0,
    paragraphs.findLastIndex((_, index) => !isList(index)),
  )
  const found = sentences.flatMap((own, paragraph) =>
    own.flatMap((sentence) => {
      const expectsAnswer = isList(paragraph + 1) || PROPOSING.test(sentence)
      const isLeftOpen = paragraph >= ending || (expectsAnswer && sentence === own.at(-1))
      const weight = weigh(sentence, isLeftOpen, context)
      return weight ? { weight, paragraph } : []
    }),
  )
  const weight = WEIGHTS.findLast((each) => found.some(({ weight }) => weight === each))
  const first = found.find((each) => each.weight === weight)
  if (!first) return undefined
  const text = paragraphs.slice(Math.min(first.paragraph, ending)).join('\n')
  return { text: oneLine(text, 600), weight: first.weight }
}

/** Code and quoted text are not the agent's own words. */
function sentencesOf(paragraph: string): string[] {
  return paragraph
    .replace(/`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|「[^」\n]*」/g, 'code')
    .replace(/[*_#>]|\p{Extended_Pictographic}/gu, '')
    .replaceAll('’', "'")
    .split(SENTENCE_END)
    .map((sentence) => sentence.replace(LIST_ITEM, '').trim())
    .filter(Boolean)
}

function isAsking(sentence: string): boolean {
  return QUESTION_MARK.test(sentence) || phrases.REQUEST.test(sentence)
}

/** What the rest of the message says of the work. */
function contextOf(sentences: string[]) {
  const statements = sentences.map((sentence) =>
    isAsking(sentence) ? sentence.slice(0, sentence.lastIndexOf('，') + 1) : sentence,
  )
  const says = (phrase: RegExp) => statements.some((statement) => phrase.test(statement))
  const isUnfinished = says(phrases.UNFINISHED)
  const isSmooth = !isUnfinished && !says(phrases.TROUBLE)
  return {
    isUnfinished,
    isSmooth,
    reportsWork: isSmooth && says(phrases.REPORT),
    claimsAll: isSmooth && says(phrases.COMPLETION),
  }
}

function weigh(
  sentence: string,
  isLeftOpen: boolean,
  { isUnfinished, isSmooth, reportsWork, claimsAll }: ReturnType<typeof contextOf>,
): Weight | undefined {
  const has = (phrase: RegExp) => phrase.test(sentence)
  if (has(MARKED_QUESTION)) return 'decision'
  if (has(phrases.STOPPED_SHORT) && !has(phrases.GOT_ROUND)) return 'decision'
  if (!isAsking(sentence))
    return !claimsAll && has(phrases.ADMISSION) && !has(phrases.GOT_ROUND) ? 'open' : undefined
  if (has(phrases.RHETORICAL) || !(isLeftOpen || has(ADDRESSED) || has(phrases.REQUEST)))
    return undefined

  const offerIf = (isOffer: boolean) => (isOffer ? 'offer' : 'open')
  const isWeighty = has(phrases.WEIGHTY)
  const isChoice = has(phrases.OPEN_QUESTION)
  if (claimsAll && has(phrases.WHAT_NOW)) return 'offer'
  if (!isWeighty && has(phrases.COURTESY)) return undefined
  if (!isWeighty && has(phrases.AFTERTHOUGHT)) return offerIf(isSmooth)
  if (!isChoice && has(phrases.PROPOSAL) && has(phrases.EXTRA)) return offerIf(!isUnfinished)
  if (isChoice || has(phrases.ALTERNATIVES)) return 'decision'
  const isLight =
    has(phrases.PROPOSAL) || phrases.SMALL_TALK.test(sentence.split('，').at(-1) ?? '')
  return offerIf(!isWeighty && (claimsAll || (reportsWork && isLight)))
}
