import readline from 'node:readline'
import type { Driver, DriverSite } from '../headless/cli'
import { AgentProgram } from '../headless/program'
import type { Outcome, Turn } from '../headless/protocol'
import { codexEvents, type CodexEvent } from './events'

/** Runs `codex exec` once for each turn. Its exit code alone proves nothing: a turn is finished only if it said so. */
export function execDriver(site: DriverSite): Driver {
  return { run: (turn, signal) => exec(turn, site, signal), close: () => Promise.resolve() }
}

async function exec(turn: Turn, site: DriverSite, signal: AbortSignal): Promise<Outcome> {
  if (signal.aborted) return { kind: 'interrupted' }
  let message = ''
  let ending: Extract<CodexEvent, { type: 'completed' | 'failed' }> | undefined
  const refusals = new Set<string>()
  const handle = (event: CodexEvent) => {
    if (event.type === 'message') message = event.text
    else if (event.type === 'refused') refusals.add(event.what)
    if (event.type === 'completed' || event.type === 'failed') ending = event
    else site.onEvent(event)
  }

  const program = new AgentProgram(turn, site, (line) => codexEvents.log(line).forEach(handle))
  const { child } = program
  child.stdin.end(turn.input)
  readline
    .createInterface(child.stdout)
    .on('line', (line) => codexEvents.output(line).forEach(handle))
  let stopping: Promise<void> | undefined
  const stop = () => void (stopping = program.end())
  signal.addEventListener('abort', stop)
  await program.ended
  signal.removeEventListener('abort', stop)
  await stopping

  if (signal.aborted) return { kind: 'interrupted' }
  if (ending?.type === 'completed' && child.exitCode === 0)
    return { kind: 'finished', message, refusals: [...refusals] }
  return ending?.type === 'failed' ? { kind: 'failed', failure: ending.failure } : program.crash
}
