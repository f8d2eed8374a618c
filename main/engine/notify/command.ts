import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { msg, type Message } from '#contract/message'
import type { Checkout } from '../../git/core'
import { hideSecrets } from '../../system/logs/secrets'
import { errorMessage } from '../../system/problem'
import { OWN_GROUP, ProcessTree } from '../../system/processes/process-tree'
import { shellCommand } from '../../system/programs/shell'
import { durationMessage, oneLine } from '../../system/text'

const TIMEOUT_MS = 30_000
const KEPT_OUTPUT = 10_000

/** Runs the command with `input` on its stdin, and gives why it failed, if it did. One that overstays is ended. */
export async function runNotifyCommand(
  command: string,
  input: string,
  { folder, environment }: Checkout,
  ending: AbortSignal,
): Promise<Message | undefined> {
  const { file, args, isVerbatim } = shellCommand(command, environment)
  const processes = new ProcessTree()
  const timeout = AbortSignal.timeout(TIMEOUT_MS)
  const child = spawn(file, args, {
    cwd: folder,
    env: processes.mark(environment),
    stdio: ['pipe', 'ignore', 'pipe'],
    windowsVerbatimArguments: isVerbatim,
    windowsHide: true,
    ...OWN_GROUP,
  })
  processes.adopt(child, { leadsGroup: true })
  let errors = ''
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (errors.length < KEPT_OUTPUT) errors += text
  })
  // A command need not read the event.
  child.stdin.on('error', () => undefined).end(input)

  try {
    await once(child, 'exit', { signal: AbortSignal.any([timeout, ending]) })
  } catch (error) {
    await processes.end()
    if (timeout.aborted) return msg('notify.timedOut', { limit: durationMessage(TIMEOUT_MS) })
    return ending.aborted ? msg('notify.cutShort') : errorMessage(error)
  }
  if (child.exitCode === 0) return undefined
  await processes.end()
  if (!child.stderr.closed)
    await once(child.stderr, 'close', { signal: timeout }).catch(() => undefined)
  const exit = msg('notify.exited', { exit: child.exitCode ?? child.signalCode ?? '' })
  const said = oneLine(hideSecrets(errors))
  return said ? msg('text.withAside', { text: exit, aside: said }) : exit
}
