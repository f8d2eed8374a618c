import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import { once } from 'node:events'
import readline from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg } from '#contract/message'
import type { Environment } from '../../system/environment'
import { ProcessTree } from '../../system/process-tree'
import { launchable } from '../../system/programs/launchable'
import { plainText } from '../../system/text'
import type { CliEvent, EventReader, Invocation } from './cli'
import type { Outcome } from './protocol'

const LOG_LINES = 20
/** Something that the CLI left running may hold its output open for ever. */
const DRAIN_MS = 1000

interface Run {
  program: string
  invocation: Invocation
  reader: EventReader
  cwd: string
  environment: Environment
  signal: AbortSignal
  onEvent: (event: CliEvent) => void
}

/** Runs a CLI once. Its exit code alone proves nothing: a turn is finished only if it said so. */
export async function runCli(run: Run): Promise<Outcome> {
  const { program, invocation, reader, cwd, environment, signal } = run
  if (signal.aborted) return { kind: 'interrupted' }
  const env = { ...environment, ...invocation.variables, PWD: cwd }
  const { file, args, options } = launchable({ file: program, args: invocation.args }, env, cwd)
  const child = spawn(file, args, { ...options, cwd, env })
  // It may exit before it has read its input, which its exit then explains.
  child.stdin.on('error', () => undefined).end(invocation.input)

  let message = ''
  let ending: Extract<CliEvent, { type: 'completed' | 'failed' }> | undefined
  const refusals = new Set<string>()
  const logLines: string[] = []
  const handleEvent = (event: CliEvent) => {
    if (event.type === 'message') message = event.text
    else if (event.type === 'refused') refusals.add(event.what)
    else if (event.type === 'completed' || event.type === 'failed') ending = event
    run.onEvent(event)
  }
  readline
    .createInterface(child.stdout)
    .on('line', (line) => reader.output(line).forEach(handleEvent))
  readline.createInterface(child.stderr).on('line', (line) => {
    if (line.trim() && logLines.push(line) > LOG_LINES) logLines.shift()
    reader.log?.(line).forEach(handleEvent)
  })
  await untilEnded(child, signal)
  if (signal.aborted) return { kind: 'interrupted' }

  const { exitCode, signalCode } = child
  const log = plainText(logLines.join('\n'))
  if (ending?.type === 'completed' && exitCode === 0)
    return { kind: 'finished', message, refusals: [...refusals] }
  const told = ending?.type === 'failed' ? ending.failure : undefined
  const failure = (exitCode ? reader.exit?.(exitCode, log) : undefined) ?? told
  if (failure) return { kind: 'failed', failure }
  return { kind: 'crashed', exit: signalCode ?? msg('exit.code', { code: String(exitCode) }), log }
}

async function untilEnded(child: ChildProcessWithoutNullStreams, signal: AbortSignal) {
  // No process carries this tree's tag, so the tree is just the child and its descendants.
  const tree = new ProcessTree()
  tree.rootPid = child.pid
  let ending: Promise<void> | undefined
  const end = () => void (ending = tree.end())
  const closed = new Promise((resolve) => child.once('close', resolve))
  signal.addEventListener('abort', end)
  try {
    await once(child, 'exit')
  } finally {
    signal.removeEventListener('abort', end)
    tree.rootPid = undefined
  }
  await ending
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })])
  child.stdout.destroy()
  child.stderr.destroy()
}
