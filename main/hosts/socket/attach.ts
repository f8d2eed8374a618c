import { setTimeout as sleep } from 'node:timers/promises'
import { ProjectStore } from '../../apply/project-store'
import type { Caller } from '../../apply/runs'
import type { Connection } from '../../engine/connection'
import { Election } from '../../engine/election'
import { SocketConnection } from './socket-connection'
import { engineProblem, startInBackground } from './start-engine'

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
