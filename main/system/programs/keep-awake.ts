import { spawn, type ChildProcess } from 'node:child_process'
import { findProgram, type Environment } from '../environment'
import type { Disposable } from '../lifecycle'

/** Each ends by itself with this process, even after SIGKILL: one watches our pid, and `cat` our pipe. */
const INHIBITORS: Partial<Record<NodeJS.Platform, { program: string; args: string[] }>> = {
  darwin: { program: 'caffeinate', args: ['-i', '-w', String(process.pid)] },
  linux: {
    program: 'systemd-inhibit',
    args: ['--what=idle:sleep', '--who=Wavedeck', '--why=Agents are working', 'cat'],
  },
}

/** Keeps the machine from sleeping, where the system has a program for that. */
export class KeepAwake implements Disposable {
  private inhibitor: ChildProcess | undefined

  constructor(private readonly environment: Environment) {}

  set(isNeeded: boolean): void {
    if (isNeeded) this.inhibitor ??= this.start()
    else this.dispose()
  }

  dispose(): void {
    this.inhibitor?.stdin?.destroy()
    this.inhibitor?.kill()
    this.inhibitor = undefined
  }

  private start(): ChildProcess | undefined {
    const command = INHIBITORS[process.platform]
    const file = command && findProgram(command.program, this.environment, process.cwd())
    if (!file) return undefined
    const child = spawn(file, command.args, {
      env: this.environment,
      stdio: ['pipe', 'ignore', 'ignore'],
    })
    // The system may refuse, as over SSH. The agents work all the same.
    return child.on('error', () => undefined)
  }
}
