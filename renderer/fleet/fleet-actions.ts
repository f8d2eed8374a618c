import { request } from '../bridge/client'
import { obtainConsent } from '../consent/consent-flow'
import { attempt } from '../ui/notice-store'

export function pauseAll(project: string, paused: boolean): void {
  attempt(() => request('fleet.pause', { project, paused }))
}

/** One request resumes them all, so each change's consent comes first. */
export function recoverAll(project: string, changes: string[]): void {
  attempt(async () => {
    for (const change of new Set(changes)) {
      if ((await obtainConsent({ project, change })) === 'declined') return
    }
    await request('fleet.recover', { project })
  })
}
