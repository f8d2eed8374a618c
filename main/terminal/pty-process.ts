import type { IPty } from 'node-pty'
import { msg, type Message } from '#contract/message'
import type { Environment } from '../system/environment'
import type { ProcessTree } from '../system/processes/process-tree'
import { launchable } from '../system/programs/launchable'
import type { Program } from '../system/programs/shell'
import { loadPtyLibrary } from './pty-library'
import { readAllOutput } from './pty-output'

export interface Launch extends Program {
  cwd: string
  environment: Environment
  tree: ProcessTree
}

export interface Exit {
  code: number
  /** The number of the signal that ended it. */
  signal: number | null
}

export interface Size {
  cols: number
  rows: number
}

export function succeeded({ code, signal }: Exit): boolean {
  return code === 0 && signal === null
}

export function describeExit({ code, signal }: Exit): Message {
  return signal === null ? msg('exit.code', { code }) : msg('exit.signal', { signal })
}

/** One program in a pseudo-terminal. Calls after its exit do nothing. */
export class PtyProcess {
  readonly exited: Promise<Exit>
  private pty: IPty | undefined
  private readonly tree: ProcessTree

  constructor(launch: Launch, size: Size, onOutput: (text: string) => void) {
    const { cwd, environment, tree } = launch
    const { file, args, options } = launchable(launch, environment, cwd)
    // node-pty quotes a list of arguments, and leaves a string as it is.
    const words = options.windowsVerbatimArguments ? args.join(' ') : args
    const env = tree.mark({ ...environment, COLORTERM: 'truecolor' })
    const pty = loadPtyLibrary().spawn(file, words, { name: 'xterm-256color', cwd, env, ...size })
    this.pty = pty
    this.tree = tree
    const tellTreeOfExit = tree.adoptUntil(pty, { leadsGroup: true })
    readAllOutput(pty, onOutput)
    this.exited = new Promise((resolve) => {
      pty.onExit(({ exitCode, signal }) => {
        this.pty = undefined
        tellTreeOfExit()
        resolve({ code: exitCode, signal: signal || null })
      })
    })
  }

  get isLive(): boolean {
    return this.pty !== undefined
  }

  write(data: string): void {
    this.pty?.write(data)
  }

  resize({ cols, rows }: Size): void {
    try {
      this.pty?.resize(cols, rows)
    } catch {
      // The pty closes a moment before its exit is reported.
    }
  }

  holdOutput(held: boolean): void {
    if (held) this.pty?.pause()
    else this.pty?.resume()
  }

  /** Ends the program and everything that it started. */
  async end(): Promise<void> {
    await this.tree.end()
    await this.exited
  }
}
