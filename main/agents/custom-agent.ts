import path from 'node:path'
import { msg } from '#contract/message'
import { findProgram, type Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import { ProblemError } from '../system/problem'
import { reason } from '../system/reason'
import { describeExit, succeeded, type Exit } from '../terminal/pty-process'
import type { Activity, AgentAdapter, AgentLaunch, AgentSession } from './adapter'

/** Any command as an agent. Exit 0 ends its turn, and any other exit is a crash. */
export class CustomAgent implements AgentAdapter {
  private readonly program: string
  private readonly args: string[]

  constructor(
    readonly name: string,
    [program = '', ...args]: string[],
  ) {
    this.program = program
    this.args = args
  }

  check(environment: Environment, cwd: string): Promise<void> {
    // A relative path means the worktree, where set-up may be what creates it.
    const isInWorktree =
      this.program !== path.basename(this.program) && !path.isAbsolute(this.program)
    if (isInWorktree || findProgram(this.program, environment, cwd)) return Promise.resolve()
    return Promise.reject(
      new ProblemError({
        code: 'environment',
        file: '.cc-spec/config.yaml',
        message: msg('agent.programMissing', { name: this.name, program: this.program }),
        remedy: msg('agent.programMissing.remedy', { name: this.name }),
      }),
    )
  }

  launch({ terminal, tree, cwd, environment }: AgentLaunch): Promise<AgentSession> {
    const { exited } = terminal.run({ file: this.program, args: this.args, cwd, environment, tree })
    return Promise.resolve(new CustomSession(exited))
  }
}

class CustomSession implements AgentSession {
  private readonly changed = new Emitter()
  readonly onDidChange = this.changed.event
  readonly conversation = null
  activity: Activity = { kind: 'active', state: 'running', reason: reason('working') }

  constructor(exited: Promise<Exit>) {
    void exited.then((exit) => {
      this.activity = succeeded(exit)
        ? { kind: 'turn_ended', message: '' }
        : { kind: 'crashed', exit: describeExit(exit) }
      this.changed.fire()
    })
  }

  send(): boolean {
    return false
  }

  awaitAnswer(): boolean {
    return false
  }

  proceed(): void {
    // A custom agent reports no waits, so there is nothing to continue from.
  }

  dispose(): void {
    this.changed.dispose()
  }
}
