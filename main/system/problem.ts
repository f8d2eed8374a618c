import { joined, msg, type Message } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Problem } from '#contract/problem'

/** An expected failure, which hosts show as its problems and never as a stack trace. */
export class ProblemError extends Error {
  readonly problems: Problem[]

  constructor(problems: Problem | Problem[]) {
    const list = [problems].flat()
    super(list.map(describeProblem).join('\n'))
    this.problems = list
  }
}

export function refusal(message: Message, remedy?: Message): ProblemError {
  return new ProblemError({ code: 'refused', message, remedy })
}

export function badInput(problem: Omit<Problem, 'code'>): ProblemError {
  return new ProblemError({ code: 'bad_input', ...problem })
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ProblemError) return error.problems
  return [diskProblem(error) ?? { code: 'internal', message: messageOf(error) }]
}

const DISK_FULL = { message: msg('disk.full'), remedy: msg('disk.full.remedy') }
const NOT_WRITABLE = {
  message: msg('disk.notAllowed'),
  remedy: msg('disk.notAllowed.remedy'),
}
const DISK_FAULTS = new Map([
  ['ENOSPC', DISK_FULL],
  ['EDQUOT', DISK_FULL],
  ['EROFS', { message: msg('disk.readOnly'), remedy: msg('disk.readOnly.remedy') }],
  ['EACCES', NOT_WRITABLE],
  ['EPERM', NOT_WRITABLE],
])

/** Whether the error is a disk fault that the user can fix by freeing space or granting access. */
export function isDiskFault(error: unknown): boolean {
  return diskProblem(error) !== undefined
}

function diskProblem(error: unknown): Problem | undefined {
  const fault = DISK_FAULTS.get(errorCode(error) ?? '')
  const { syscall = '', path: file } = fault ? (error as NodeJS.ErrnoException) : {}
  // The same codes mean something else for a port, a program, a signal or a watch.
  if (!fault || /^(listen|connect|spawn|kill|watch)/.test(syscall)) return undefined
  return { code: 'environment', file, ...fault }
}

export function messageOf(error: unknown): string {
  const problem = diskProblem(error)
  if (problem) return describeProblem(problem)
  return error instanceof Error ? error.message : String(error)
}

/** The `code` of a system error, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  const hasCode = error instanceof Error && 'code' in error
  return hasCode && typeof error.code === 'string' ? error.code : undefined
}

/** `file:line`, or as much of it as is known. */
export function placeOf({ file, line }: Problem): string | undefined {
  return file && line ? `${file}:${line}` : file
}

/** The place, the cause and the remedy as one message. */
export function problemMessage(problem: Problem): Message {
  const { message, remedy } = problem
  const place = placeOf(problem)
  const cause = place ? msg('text.labelled', { label: place, value: message }) : message
  return remedy ? joined([cause, remedy], 'sentences') : cause
}

/** Like `messageOf`, for a person who may not read English. */
export function errorMessage(error: unknown): Message {
  return joined(problemsOf(error).map(problemMessage), 'lines')
}

export function describeProblem(problem: Problem): string {
  return inEnglish(problemMessage(problem))
}
