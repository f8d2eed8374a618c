import { useEffect, useEffectEvent, useState } from 'react'
import type { Problem } from '#contract/problem'
import { problemsOf } from '../bridge/request-error'

/** Asks again whenever `stamp` changes. The last answer stays on show until the next one comes. */
export function useQuery<Answer>(ask: () => Promise<Answer>, stamp = '') {
  const [answer, setAnswer] = useState<Answer>()
  const [problems, setProblems] = useState<Problem[]>([])
  const askNow = useEffectEvent(ask)

  useEffect(() => {
    let isLatest = true
    askNow().then(
      (received) => {
        if (!isLatest) return
        setAnswer(received)
        setProblems([])
      },
      (error: unknown) => isLatest && setProblems(problemsOf(error)),
    )
    return () => {
      isLatest = false
    }
  }, [stamp])

  return { answer, problems, setAnswer }
}
