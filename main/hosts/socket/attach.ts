import { once } from 'node:events'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { z } from 'zod'
import { messageSchema, msg, type Message } from '#contract/message'
import { PROTOCOL } from '#contract/wire'
import type { Caller } from '../../apply/consent'
import type { Connection } from '../../engine/connection'
import { Election, type RunningEngine } from '../../engine/election'
import { ProblemError } from '../../system/problem'
import { ProjectStore } from '../../system/project-store'
import { dismissSpareEngine, takeEngineProcess } from './engine-process'
import { HELLO } from './protocol'
import { SocketConnection } from './socket-connection'

/** An engine that is ending stays elected until its agents are gone, which takes seconds at most. */
const TIMEOUT_MS = 20_000
const RETRY_MS = 25

/** Makes sure that the project has an engine. It gives a connection if that engine is in this process. */
type StartEngine = (store: ProjectStore, caller: Caller) => Promise<Connection | undefined>

/** An engine that listens but cannot serve this client. `wavedeck stop` ends its process. */
export class UnusableEngine extends ProblemError {
  constructor(
    readonly engine: RunningEngine,
    message: Message,
  ) {
    super({ code: 'refused', message, remedy: msg('engine.stopIt') })
  }
}

/** Connects to a project's engine, and has one started if there is none. */
export async function attach(
  root: string,
  caller: Caller,
  start: StartEngine = startInBackground,
): Promise<Connection> {
  const store = new ProjectStore(root)
  const election = new Election(store)
  for (const deadline = performance.now() + TIMEOUT_MS; performance.now() < deadline;) {
    const engine = election.current()
    const connection = await (engine ? connect(engine, caller) : start(store, caller))
    if (connection) {
      dismissSpareEngine()
      return connection
    }
    if (engine) await sleep(RETRY_MS)
  }
  throw engineProblem(msg('engine.silent'), store)
}

/** Undefined if the engine has ended, or is ending. */
async function connect(
  engine: RunningEngine,
  { environment, needsConsent }: Caller,
): Promise<Connection | undefined> {
  const connection = await SocketConnection.open(engine.address)
  if (!connection) return undefined
  if (engine.protocol !== PROTOCOL) {
    connection.dispose()
    throw new UnusableEngine(engine, msg('engine.otherVersion'))
  }
  const reply = await Promise.race([
    connection.call(HELLO, { environment, needsConsent }),
    sleep(TIMEOUT_MS, undefined, { ref: false }),
  ])
  if (reply?.ok) return connection
  connection.dispose()
  if (!reply) throw new UnusableEngine(engine, msg('engine.silent'))
  return undefined
}

async function startInBackground(store: ProjectStore): Promise<undefined> {
  store.create()
  const child = takeEngineProcess()
  // If it has ended, that is reported below.
  child.send(store.root, () => undefined)
  const [message] = await Promise.race<Promise<unknown[]>>([
    once(child, 'message'),
    once(child, 'close'),
  ])
  if (child.connected) child.disconnect()
  child.unref()
  if (message === 'ready' || message === 0) return undefined
  const cause = z.object({ error: messageSchema }).safeParse(message).data?.error
  throw engineProblem(
    msg('engine.notStarted', { cause: cause ?? msg('engine.endedAtOnce') }),
    store,
  )
}

function engineProblem(message: Message, store: ProjectStore): ProblemError {
  return new ProblemError({ code: 'internal', message, remedy: whereToLook(store) })
}

function whereToLook(store: ProjectStore): Message {
  // A slash command in an agent's terminal runs `wavedeck` there.
  if (process.env.SANDBOX_RUNTIME) return msg('sandbox.noEngine')
  const file = store.file('engine.log')
  return fs.existsSync(file) ? msg('engine.seeLog', { file }) : msg('engine.runDoctor')
}
