import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { z } from 'zod'
import { messageSchema, msg, type Message } from '#contract/message'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'
import { ProblemError } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'

export async function startInBackground(store: ProjectStore): Promise<undefined> {
  store.create()
  const child = spawn(process.execPath, [path.join(__dirname, 'engine.js'), store.root], {
    cwd: path.dirname(process.execPath),
    env: { ...userEnvironment(), WAVEDECK_HOME: wavedeckHome(), ELECTRON_RUN_AS_NODE: '1' },
    // It gets its own session, so that it outlives this command and the terminal that it was typed in.
    detached: true,
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    windowsHide: true,
  })
  const [message] = await Promise.race<Promise<unknown[]>>([
    once(child, 'message'),
    once(child, 'close'),
  ])
  if (child.connected) child.disconnect()
  child.unref()
  if (message === 'ready' || message === 0) return undefined
  const cause =
    z.object({ error: messageSchema }).safeParse(message).data?.error ?? msg('engine.endedAtOnce')
  throw engineProblem(msg('engine.notStarted', { cause }), store)
}

export function engineProblem(message: Message, store: ProjectStore): ProblemError {
  return new ProblemError({
    code: 'internal',
    message,
    remedy: msg('engine.seeLog', { file: store.file('engine.log') }),
  })
}
