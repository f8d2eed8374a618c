import { spawnSync } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Environment } from './environment'
import { isRunning } from './process-identity'
import { listProcesses, sendSignal, type ProcessInfo } from './process-list'
import type { Program } from './programs/shell'

const TAG_VARIABLE = 'WAVEDECK_PROCESS_TAG'
const GRACE_MS = 2000
const POLL_MS = 15
/** A process stuck in the kernel ignores even SIGKILL, and must not hold us for ever. */
const GIVE_UP_MS = 10_000

/**
 * A program and everything that it starts. Members are found by a tag in their environment, so those
 * that detached or outlived an engine are found too, and a recycled pid is never mistaken for one.
 */
export class ProcessTree {
  /** Set only while the first process runs. Windows cannot read a tag, and relies on this alone. */
  rootPid: number | undefined

  constructor(readonly tag: string = randomUUID()) {}

  mark(environment: Environment): Environment {
    return { ...environment, [TAG_VARIABLE]: this.tag }
  }

  freeze(): void {
    if (process.platform === 'win32') return
    // Twice, to catch a child that was being started during the first pass.
    sendSignal(this.members(), 'SIGSTOP')
    sendSignal(this.members(), 'SIGSTOP')
  }

  thaw(): void {
    if (process.platform !== 'win32') sendSignal(this.members(), 'SIGCONT')
  }

  kill(): void {
    if (process.platform === 'win32') this.endOnWindows()
    else sendSignal(this.members(), 'SIGKILL')
  }

  /** Asks every member to end, then forces those that have not. */
  async end(): Promise<void> {
    if (process.platform === 'win32') return this.endOnWindows()
    const start = performance.now()
    let members = this.members()
    // SIGHUP is what ends an interactive shell, and a frozen process hears nothing until SIGCONT.
    for (const name of ['SIGTERM', 'SIGHUP', 'SIGCONT'] as const) sendSignal(members, name)
    while (members.length > 0 && performance.now() - start < GIVE_UP_MS) {
      await sleep(POLL_MS)
      const survivors = members.filter(isRunning)
      members = survivors.length > 0 ? survivors : this.members()
      if (performance.now() - start > GRACE_MS) sendSignal(members, 'SIGKILL')
    }
  }

  /** Waits for a job that runs in this tree, and ends the tree if `abort` comes first. */
  async endOnAbort<T>(abort: AbortSignal, job: () => Promise<T>): Promise<T> {
    abort.throwIfAborted()
    let ending: Promise<void> | undefined
    const end = () => void (ending = this.end())
    abort.addEventListener('abort', end)
    try {
      return await job()
    } finally {
      abort.removeEventListener('abort', end)
      await ending
      // The job's result is meaningless if its processes were ended under it.
      abort.throwIfAborted()
    }
  }

  private endOnWindows(): void {
    if (!this.rootPid) return
    const { file, args } = taskkill(this.rootPid, process.env.SystemRoot)
    spawnSync(file, args, { windowsHide: true })
  }

  /** Tagged processes, and their descendants that cleared their environment. */
  private members(): ProcessInfo[] {
    const all = listProcesses(`${TAG_VARIABLE}=${this.tag}`).filter(
      ({ pid }) => pid !== process.pid,
    )
    const members = new Set(all.filter(({ pid, marked }) => marked || pid === this.rootPid))
    for (const member of members) {
      for (const child of all) if (child.parent === member.pid) members.add(child)
    }
    return [...members]
  }
}

/** By its full path, because Windows looks for a bare name in the current folder first. */
export function taskkill(pid: number, systemRoot = 'C:\\Windows'): Program {
  const file = path.win32.join(systemRoot, 'System32', 'taskkill.exe')
  return { file, args: ['/pid', String(pid), '/T', '/F'] }
}
