import { once } from 'node:events'
import { z } from 'zod'
import { userEnvironment } from '../../system/environment'
import { errorMessage } from '../../system/problem'
import { KeepAwake } from '../../system/programs/keep-awake'
import { ProjectStore } from '../../system/project-store'
import { hostEngine } from './hosted-engine'

/** The command that started this engine may have been killed before it could connect. */
const FIRST_CLIENT_MS = 10_000

/** The engine that a command starts when a project has none. It ends when nobody needs it. */
async function main(): Promise<void> {
  // With no message, the command has ended, and nothing keeps this process alive.
  const [root] = z.tuple([z.string()], z.unknown()).parse(await once(process, 'message'))
  const hosted = await hostEngine(new ProjectStore(root))
  if (process.connected) process.send?.('ready', () => undefined)
  if (!hosted) return

  const { engine } = hosted
  const keepAwake = new KeepAwake(userEnvironment())
  engine.onDidChangeWorking(() => keepAwake.set(engine.isWorking))
  const exit = () => void hosted.close().finally(() => process.exit())
  engine.onDidBecomeIdle(exit)
  setTimeout(() => engine.isIdle && exit(), FIRST_CLIENT_MS)
  process.on('SIGTERM', exit).on('SIGINT', exit)
  // One broken feature must not take every agent down with it.
  process.on('uncaughtException', (error) =>
    engine.log.error({ err: error }, 'An error was not caught'),
  )
}

main().catch((error: unknown) => {
  process.send?.({ error: errorMessage(error) }, () => process.exit(1))
})
