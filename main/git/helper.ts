import { spawn, type ChildProcess } from 'node:child_process'
import os from 'node:os'
import { userEnvironment } from '../system/environment'
import type { GitCall, GitResult } from './invoke'

export interface HelperRequest {
  id: number
  call: GitCall
}
export type HelperReply =
  'ready' | { id: number; result: GitResult } | { id: number; error: string }

const IDLE_MS = 30_000

/**
 * A small process that starts Git for this one. Starting a program blocks its parent, for longer the more
 * memory the parent has, and the engine has terminals to serve meanwhile.
 */
export class GitHelper {
  private child: ChildProcess | undefined
  private isReady = false
  private nextId = 0
  private idle: NodeJS.Timeout | undefined
  private readonly pending = new Map<number, (outcome: GitResult | Error) => void>()

  constructor(private readonly script: string) {
    this.child = this.start()
  }

  /** Undefined while the helper is starting, which is not worth waiting for. */
  run(call: GitCall): Promise<GitResult> | undefined {
    const child = (this.child ??= this.start())
    this.idle?.refresh()
    if (!this.isReady) return undefined
    const request: HelperRequest = { id: this.nextId++, call }
    return new Promise((resolve, reject) => {
      this.pending.set(request.id, (outcome) =>
        outcome instanceof Error ? reject(outcome) : resolve(outcome),
      )
      child.channel?.ref()
      child.send(request)
    })
  }

  private start(): ChildProcess {
    const child = spawn(process.execPath, [this.script], {
      cwd: os.homedir(),
      env: { ...userEnvironment(), ELECTRON_RUN_AS_NODE: '1' },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      windowsHide: true,
    })
    child.on('message', (reply: HelperReply) => this.receive(reply))
    for (const event of ['error', 'disconnect']) child.on(event, () => this.forget(child))
    child.unref()
    child.channel?.unref()
    this.idle = setTimeout(() => this.restIfIdle(child), IDLE_MS).unref()
    return child
  }

  private receive(reply: HelperReply): void {
    if (reply === 'ready') return void (this.isReady = true)
    this.pending.get(reply.id)?.('error' in reply ? new Error(reply.error) : reply.result)
    this.pending.delete(reply.id)
    if (this.pending.size === 0) this.child?.channel?.unref()
  }

  private restIfIdle(child: ChildProcess): void {
    if (this.pending.size > 0) return void this.idle?.refresh()
    this.forget(child)
    child.disconnect()
  }

  private forget(child: ChildProcess): void {
    if (child !== this.child) return
    clearTimeout(this.idle)
    this.child = undefined
    this.isReady = false
    for (const settle of this.pending.values())
      settle(new Error('Git was cut short. Run it again.'))
    this.pending.clear()
  }
}
