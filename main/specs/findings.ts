import { msg, type Message } from '#contract/message'
import type { Problem } from '#contract/problem'
import { ProblemError, type Explanation } from '../system/problem'
import { startOf } from '../system/text'

const MAX_REPORTED = 20
const MAX_QUOTED_LENGTH = 80

/** Quotes the user's text for a message: shortened, and without terminal control characters. */
export function quote(text: string): string {
  const short = text.length > MAX_QUOTED_LENGTH ? `${startOf(text, MAX_QUOTED_LENGTH)}…` : text
  return `"${short.replace(/\p{Cc}/gu, ' ')}"`
}

type Cause = [Explanation] | [message: Message, remedy: Message]

/** Collects what is wrong with one file, so that a person can fix all of it in one go. */
export class Findings {
  private readonly problemList: Problem[] = []
  private readonly warningList: Problem[] = []

  constructor(readonly file: string) {}

  problem(line: number, ...cause: Cause): void {
    this.problemList.push(this.at(line, ...cause))
  }

  warn(line: number, ...cause: Cause): void {
    this.warningList.push(this.at(line, ...cause))
  }

  /** The error for a problem that makes further reading pointless. */
  fatal(line: number, ...cause: Cause): ProblemError {
    this.problem(line, ...cause)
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

  private at(line: number | undefined, ...cause: Cause): Problem {
    const { message, remedy } =
      cause.length === 1 ? cause[0] : { message: cause[0], remedy: cause[1] }
    return { code: 'bad_input', file: this.file, line, message, remedy }
  }

  private capped(list: Problem[], key: 'file.moreProblems' | 'file.moreWarnings'): Problem[] {
    const sorted = list.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0))
    if (sorted.length <= MAX_REPORTED + 1) return sorted
    const more = msg(key, { more: sorted.length - MAX_REPORTED })
    const rest = this.at(sorted[MAX_REPORTED]?.line, more, msg('file.fixFirst'))
    return [...sorted.slice(0, MAX_REPORTED), rest]
  }
}
