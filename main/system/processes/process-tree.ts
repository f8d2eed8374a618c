import { execFile, type ChildProcess } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Environment } from '../environment'
import type { Program } from '../programs/shell'
import { findMembers, type Root } from './members'
import type { ProcessInfo, ProcessTable } from './process-table'
import { sendSignal, systemTable } from './this-system'

const TAG_VARIABLE = 'WAVEDECK_PROCESS_TAG'
const GRACE_MS = 2000
/** A process stuck in the kernel ignores even SIGKILL, and must not hold us for ever. */
const GIVE_UP_MS = 10_000

/**
 * Options for `spawn` that give a shell a process group of its own, by which its orphans are found.
 * On Windows, `detached` would open a console instead.
 */
export const OWN_GROUP = { detached: process.platform !== 'win32' }

/** Each root with its tree's tag. They are kept here because several objects may stand for one tree. */
const roots = new Map<Root, string>()

/**
 * A program and everything that it starts. Members are found by a tag in their environment, so those
 * that detached or outlived an engine are found too, and a recycled pid is never mistaken for one.
 * Windows shows no environments and macOS hides some, so whoever starts a program also has the tree adopt it.
 */
export class ProcessTree {
  private signalling = Promise.resolve()

  constructor(
    readonly tag: string = randomUUID(),
    private readonly table = systemTable,
  ) {}

  mark(environment: Environment): Environment {
    return { ...environment, [TAG_VARIABLE]: this.tag }
  }

  adopt(child: ChildProcess, { leadsGroup = false } = {}): void {
    // A program that could not start has no pid, and never exits.
    if (child.pid !== undefined) child.once('exit', this.adoptUntil(child, { leadsGroup }))
  }

  /** Gives the function to call when it exits. The pid is read late, since a Windows pty gets one late. */
  adoptUntil(program: { pid?: number | undefined }, { leadsGroup = false } = {}): () => void {
    const root: Root = {
      get pid() {
        return program.pid || undefined
      },
      exitedAt: undefined,
    }
    roots.set(root, this.tag)
    return () => {
      if (leadsGroup && this.table) root.exitedAt = Date.now()
      else roots.delete(root)
    }
  }

  freeze(): void {
    // Twice, to catch a child that was being started during the first pass.
    this.signal('SIGSTOP')
    this.signal('SIGSTOP')
  }

  thaw(): void {
    this.signal('SIGCONT')
  }

  kill(): void {
    if (this.table) this.signal('SIGKILL')
    else void this.killOnWindows()
  }

  /** Asks every member to end, then forces those that have not. */
  async end(): Promise<void> {
    const { table } = this
    if (!table) return this.killOnWindows()
    await this.signalling
    const start = performance.now()
    let members = await this.members(table)
    // SIGHUP is what ends an interactive shell, and a frozen process hears nothing until SIGCONT.
    for (const name of ['SIGTERM', 'SIGHUP', 'SIGCONT'] as const) sendSignal(members, name)
    while (members.length > 0 && performance.now() - start < GIVE_UP_MS) {
      await sleep(table.pollMs)
      const survivors = await stillRunning(members, table)
      members = survivors.length > 0 ? survivors : await this.members(table)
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

  /** Signals go out in the order in which they were asked for, so a thaw never overtakes a freeze. */
  private signal(name: NodeJS.Signals): void {
    const { table } = this
    if (!table) return
    this.signalling = this.signalling
      .then(async () => sendSignal(await this.members(table), name))
      .catch((error: Error) => process.emitWarning(error))
  }

  private async members(table: ProcessTable): Promise<ProcessInfo[]> {
    const exited = [...roots.keys()].filter(({ exitedAt }) => exitedAt !== undefined)
    const all = await table.list()
    for (const root of exited) if (!all.some(({ group }) => group === root.pid)) roots.delete(root)
    return findMembers(all, {
      variable: `${TAG_VARIABLE}=${this.tag}`,
      roots: this.ownRoots(),
      hidesEnvironments: table.hidesEnvironments,
    })
  }

  private ownRoots(): Root[] {
    return [...roots].filter(([, tag]) => tag === this.tag).map(([root]) => root)
  }

  private async killOnWindows(): Promise<void> {
    const pids = this.ownRoots().flatMap(({ pid }) => pid ?? [])
    if (pids.length === 0) return
    const { file, args } = taskkill(pids, process.env.SystemRoot)
    // It fails if a process has ended meanwhile, which is all that we want.
    await new Promise((resolve) => execFile(file, args, { windowsHide: true }, resolve))
  }
}

async function stillRunning(processes: ProcessInfo[], table: ProcessTable): Promise<ProcessInfo[]> {
  const running = await table.find(processes.map(({ pid }) => pid))
  const starts = new Map(running.map(({ pid, started }) => [pid, started]))
  return processes.filter(({ pid, started }) => starts.get(pid) === started)
}

/** By its full path, because Windows looks for a bare name in the current folder first. */
export function taskkill(pids: number[], systemRoot = 'C:\\Windows'): Program {
  const file = path.win32.join(systemRoot, 'System32', 'taskkill.exe')
  return { file, args: [...pids.flatMap((pid) => ['/pid', String(pid)]), '/T', '/F'] }
}
