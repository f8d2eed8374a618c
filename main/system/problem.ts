import { joined, msg, type Message, type MessageValue, type ValuesFor } from '#contract/message'
import type { MessageKey } from '#contract/messages/keys'
import { inEnglish } from '#contract/messages/render'
import type { Problem } from '#contract/problem'
import { errorCode } from './error-code'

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

export function environmentError(problem: Omit<Problem, 'code'>): ProblemError {
  return new ProblemError({ code: 'environment', ...problem })
}

export interface Explanation {
  message: Message
  remedy: Message
}

/** The keys `x` for which the catalogue also has `x.remedy`. */
type ExplainedKey<Key = MessageKey> = Key extends `${infer Cause extends MessageKey}.remedy`
  ? Cause
  : never

type RemedyKey<Key extends string> = `${Key}.remedy` extends infer Remedy extends MessageKey
  ? Remedy
  : never

/** A message and its own remedy, both filled from one set of values. */
export function explained<Key extends ExplainedKey>(
  key: Key,
  ...values: ValuesFor<NoInfer<Key | RemedyKey<Key>>>
): Explanation
export function explained(key: string, values: Record<string, MessageValue> = {}): Explanation {
  return { message: { key, values }, remedy: { key: `${key}.remedy`, values } }
}

/** Undefined if the operation throws a problem, for a broken file that must not block the others. */
export function unlessProblem<T>(operation: () => T): T | undefined {
  try {
    return operation()
  } catch (error) {
    if (error instanceof ProblemError) return undefined
    throw error
  }
}

/** Runs an operation, and changes each problem that it throws. */
export function mappingProblems<T>(operation: () => T, change: (problem: Problem) => Problem): T {
  try {
    return operation()
  } catch (error) {
    throw error instanceof ProblemError ? new ProblemError(error.problems.map(change)) : error
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof ProblemError) return error.problems
  return [diskProblem(error) ?? { code: 'internal', message: messageOf(error) }]
}

const DISK_FAULTS = new Map([
  ['ENOSPC', explained('disk.full')],
  ['EDQUOT', explained('disk.full')],
  ['EROFS', explained('disk.readOnly')],
  ['EACCES', explained('disk.notAllowed')],
  ['EPERM', explained('disk.notAllowed')],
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

/** `file:line`, or as much of it as is known. */
function placeOf({ file, line }: Problem): string | undefined {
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
