import { once } from 'node:events'
import { z } from 'zod'
import { ProjectStore } from '../../apply/project-store'
import { Election } from '../../engine/election'
import { ProblemError } from '../../system/problem'
import { discardPreloadedEngine, takeEngineProcess } from './engine-process'

/** Lets an engine load while the command that needs it is still loading too. */
export async function ensureEngine(root: string): Promise<void> {
  const store = new ProjectStore(root)
  if (new Election(store).currentAddress()) discardPreloadedEngine()
  else await startInBackground(store)
}

export async function startInBackground(store: ProjectStore): Promise<undefined> {
  store.create()
  const child = takeEngineProcess()
  // If it has ended, that is heard below.
  child.send(store.root, () => undefined)
  const [message] = await Promise.race<Promise<unknown[]>>([
    once(child, 'message'),
    once(child, 'close'),
  ])
  if (child.connected) child.disconnect()
  child.unref()
  if (message === 'ready' || message === 0) return undefined
  const cause =
    z.object({ error: z.string() }).safeParse(message).data?.error ?? 'It ended at once.'
  throw engineProblem(`The project's engine could not start. ${cause}`, store)
}

export function engineProblem(message: string, store: ProjectStore): ProblemError {
  return new ProblemError({
    code: 'internal',
    message,
    remedy: `Its log is ${store.file('engine.log')}.`,
  })
}
