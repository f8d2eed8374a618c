import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import { refusal } from '../../system/problem'

/** A remote that hangs must not hold up a stop. The lease frees what is left behind. */
export const PATIENCE_MS = 15_000

/** Waits for a job, but not for long. */
export async function briefly(job: Promise<void>): Promise<void> {
  await Promise.race([job, sleep(PATIENCE_MS, undefined, { ref: false })])
}

/** A stop gives a push that is under way a while to end, since it may be the merge. */
export function unlessAbandoned<T>(job: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined
    const giveUp = () => {
      timer = setTimeout(() => reject(refusal(msg('lock.noAnswer'))), PATIENCE_MS)
    }
    signal.addEventListener('abort', giveUp, { once: true })
    void job.then(resolve, reject).finally(() => {
      clearTimeout(timer)
      signal.removeEventListener('abort', giveUp)
    })
  })
}
