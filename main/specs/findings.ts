import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import { ProblemError } from '../system/problem'
import { startOf } from '../system/text'

const MAX_REPORTED = 20
const MAX_QUOTED_LENGTH = 80

/** Quotes the user's text for a message: shortened, and without terminal control characters. */
export function quote(text: string): string {
  const short = text.length > MAX_QUOTED_LENGTH ? `${startOf(text, MAX_QUOTED_LENGTH)}…` : text
  return `"${short.replace(/\p{Cc}/gu, ' ')}"`
}

/** Collects what is wrong with one file, so that a person can fix all of it in one go. */
export class Findings {
  private readonly problemList: Problem[] = []
  private readonly warningList: Problem[] = []

  constructor(readonly file: string) {}

  problem(line: number, message: Message, remedy: Message): void {
    this.problemList.push({ code: 'bad_input', file: this.file, line, message, remedy })
  }

  warn(line: number, message: Message, remedy: Message): void {
    this.warningList.push({ code: 'bad_input', file: this.file, line, message, remedy })
  }

  /** The error for a problem that makes further reading pointless. */
  fatal(line: number, message: Message, remedy: Message): ProblemError {
    this.problem(line, message, remedy)
    return this.error()
  }

  error(): ProblemError {
    return new ProblemError(this.capped(this.problemList, 'file.moreProblems'))
  }

  throwIfProblems(): void {
    if (this.problemList.length > 0) throw this.error()
  }

  warnings(): Problem[] {
    return this.capped(this.warningList, 'file.moreWarnings')
  }

  private capped(list: Problem[], key: 'file.moreProblems' | 'file.moreWarnings'): Problem[] {
    const sorted = list.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    if (sorted.length <= MAX_REPORTED + 1) return sorted
    const rest: Problem = {
      code: 'bad_input',
      file: this.file,
      line: sorted[MAX_REPORTED]?.line,
      message: msg(key, { more: sorted.length - MAX_REPORTED }),
      remedy: msg('file.fixFirst'),
    }
    return [...sorted.slice(0, MAX_REPORTED), rest]
  }
}
