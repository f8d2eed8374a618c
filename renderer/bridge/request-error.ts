import { inEnglish } from '#contract/messages/render'
import type { Problem } from '#contract/problem'

export class RequestError extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems.map((problem) => inEnglish(problem.message)).join('\n'))
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof RequestError) return error.problems
  return [{ code: 'internal', message: error instanceof Error ? error.message : String(error) }]
}
