import { useState } from 'react'
import type { Problem } from '#contract/problem'
import { problemsOf } from '../../bridge/request-error'

/** The state of a form's request, for forms that show their problems inline. */
export function useSubmission(initialProblems: Problem[] = []) {
  const [isPending, setPending] = useState(false)
  const [problems, setProblems] = useState(initialProblems)

  function submit(action: () => Promise<unknown>): void {
    if (isPending) return
    setPending(true)
    setProblems([])
    action()
      .catch((error: unknown) => setProblems(problemsOf(error)))
      .finally(() => setPending(false))
  }

  return { isPending, problems, submit }
}
