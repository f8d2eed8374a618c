import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process'
import readline from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { msg, type Message } from '#contract/message'
import { errorMessage } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { launchable } from '../../system/programs/launchable'
import { plainText } from '../../system/text'
import type { DriverSite } from './cli'
import type { Outcome, Turn } from './protocol'

const LOG_LINES = 40
/** Something that the program left running may hold its output open for ever. */
const DRAIN_MS = 1000

/** One start of an agent's program, with pipes in place of a terminal. */
export class AgentProgram {
  readonly child: ChildProcessWithoutNullStreams
  /** Resolves once it has ended, and its output has been read. */
  readonly ended: Promise<void>
  /** No process carries this tree's tag, so the tree is just the child and its descendants. */
  private readonly tree = new ProcessTree()
  private readonly logLines: string[] = []
  private startError: Message | undefined

  constructor(
    turn: Turn,
    { cwd, environment }: Pick<DriverSite, 'cwd' | 'environment'>,
    onLog?: (line: string) => void,
  ) {
    const env = { ...environment, ...turn.variables, PWD: cwd }
    const { file, args, options } = launchable(turn, env, cwd)
    const child = spawn(file, args, { ...options, cwd, env })
    this.child = child
    this.tree.adopt(child)
    // It may exit before it has read its input, which its exit then explains.
    child.stdin.on('error', () => undefined)
    readline.createInterface(child.stderr).on('line', (line) => {
      if (line.trim() && this.logLines.push(line) > LOG_LINES) this.logLines.shift()
      onLog?.(line)
    })
    this.ended = this.untilEnded()
  }

  get isLive(): boolean {
    const { pid, exitCode, signalCode } = this.child
    return pid !== undefined && exitCode === null && signalCode === null
  }

  /** The last lines of its standard error. */
  get log(): string {
    return plainText(this.logLines.join('\n'))
  }

  /** For a program that has ended in the middle of a turn. */
  get crash(): Outcome {
    const { exitCode, signalCode } = this.child
    const exit = this.startError ?? signalCode ?? msg('exit.code', { code: String(exitCode) })
    return { kind: 'crashed', exit, log: this.log }
  }

  async end(): Promise<void> {
    await Promise.all([this.tree.end(), this.ended])
  }

  private async untilEnded(): Promise<void> {
    const { child } = this
    const closed = new Promise((resolve) => child.once('close', resolve))
    await new Promise<void>((resolve) =>
      child
        .once('exit', () => resolve())
        .once('error', (error) => {
          this.startError = errorMessage(error)
          resolve()
        }),
    )
    await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })])
    child.stdout.destroy()
    child.stderr.destroy()
  }
}
