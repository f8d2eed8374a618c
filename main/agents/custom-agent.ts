import path from 'node:path'
import { findProgram, type Environment } from '../system/environment'
import { Emitter } from '../system/lifecycle'
import { environmentError, explained, type ProblemError } from '../system/problem'
import { reason } from '../system/reason'
import { describeExit, succeeded, type Exit } from '../terminal/pty-process'
import type { Activity, AgentAdapter, AgentSession } from './adapter'
import type { HookServer } from './hook-server'
import { enclosed } from './sandbox/enclose'

/** Any command as an agent. Exit 0 ends its turn, and any other exit is a crash. */
export function customAgent(
  name: string,
  [program = '', ...args]: string[],
  hooks: HookServer,
): AgentAdapter {
  return {
    name,
    check: (environment, cwd) => checkCommand(name, program, environment, cwd),
    async launch({ terminal, tree, cwd, environment, sandbox }) {
      const own = { file: program, args }
      const started = sandbox ? enclosed(own, await sandbox.writePolicy(hooks)) : own
      return new CustomSession(terminal.run({ ...started, cwd, environment, tree }).exited)
    },
  }
}

export function checkCommand(
  name: string,
  program: string,
  environment: Environment,
  cwd: string,
): Promise<void> {
  // A relative path means the worktree, where set-up may be what creates it.
  const isInWorktree = program !== path.basename(program) && !path.isAbsolute(program)
  if (isInWorktree || findProgram(program, environment, cwd)) return Promise.resolve()
  return Promise.reject(commandMissing(name, program))
}

export function commandMissing(name: string, program: string): ProblemError {
  const explanation = explained('agent.programMissing', { name, program })
  return environmentError({ file: '.cc-spec/config.yaml', ...explanation })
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
