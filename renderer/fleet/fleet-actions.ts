import { request } from '../bridge/client'
import { obtainConsent } from '../consent/consent-flow'
import { attempt, notify } from '../ui/notice-store'

export function pauseAll(project: string, paused: boolean): void {
  attempt(() => request('fleet.pause', { project, paused }))
}

/** One request resumes them all, so each change's consent comes first. */
export function recoverAll(project: string, changes: string[]): void {
  attempt(async () => {
    for (const change of new Set(changes)) {
      if ((await obtainConsent({ project, change })) === 'declined') return
    }
    const { failed } = await request('fleet.recover', { project })
    notify(failed[0]?.problems ?? [])
  })
}
