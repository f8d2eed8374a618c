import { spawn } from 'node:child_process'
import { once } from 'node:events'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { ProjectStore } from '../../apply/project-store'
import type { Caller } from '../../apply/runs'
import type { Connection } from '../../engine/connection'
import { userEnvironment } from '../../system/environment'
import { wavedeckHome } from '../../system/home'
import { ProblemError } from '../../system/problem'
import { Election } from '../../engine/election'
import { SocketConnection } from './socket-connection'

/** An engine that is ending holds its place until its agents are gone, which takes seconds at most. */
const PATIENCE_MS = 20_000
const RETRY_MS = 25

/** Makes sure that the project has an engine. It gives a connection if that engine is in this process. */
type StartEngine = (store: ProjectStore, caller: Caller) => Promise<Connection | undefined>

/** Connects to a project's engine, and has one started if there is none. */
export async function attach(
  root: string,
  caller: Caller,
  start: StartEngine = startInBackground,
): Promise<Connection> {
  const store = new ProjectStore(root)
  const election = new Election(store)
  for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline;) {
    const address = election.currentAddress()
    const connection = await (address
      ? SocketConnection.open(address, caller)
      : start(store, caller))
    if (connection) return connection
    if (address) await sleep(RETRY_MS)
  }
  throw engineProblem("The project's engine does not answer.", store)
}

async function startInBackground(store: ProjectStore): Promise<undefined> {
  store.create()
  const child = spawn(process.execPath, [path.join(__dirname, 'engine.js'), store.root], {
    cwd: store.folder,
    env: { ...userEnvironment(), WAVEDECK_HOME: wavedeckHome(), ELECTRON_RUN_AS_NODE: '1' },
    // Its own session, so that it outlives this command and the terminal that it was typed in.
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
    z.object({ error: z.string() }).safeParse(message).data?.error ?? 'It ended at once.'
  throw engineProblem(`The project's engine could not start. ${cause}`, store)
}

function engineProblem(message: string, store: ProjectStore): ProblemError {
  return new ProblemError({
    code: 'internal',
    message,
    remedy: `Its log is ${store.file('engine.log')}.`,
  })
}
