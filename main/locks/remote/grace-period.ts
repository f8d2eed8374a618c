import { msg } from '#contract/message'
import { refusal } from '../../system/problem'

/** A remote that hangs must not hold up a stop. The lease frees what is left behind. */
export const GRACE_PERIOD_MS = 15_000

/** A stop gives a push that is under way a while to end, since it may be the merge. */
export function unlessAbandoned<T>(job: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined
    const giveUp = () => {
      timer = setTimeout(() => reject(refusal(msg('lock.noAnswer'))), GRACE_PERIOD_MS)
    }
    signal.addEventListener('abort', giveUp, { once: true })
    void job.then(resolve, reject).finally(() => {
      clearTimeout(timer)
      signal.removeEventListener('abort', giveUp)
    })
  })
}
