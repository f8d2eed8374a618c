import fs from 'node:fs'
import os from 'node:os'
import type { ProcessInfo, ProcessTable } from './process-table'

/** Linux counts a process's start in hundredths of a second since boot. */
const MS_PER_TICK = 10
const KERNEL_THREAD = 0x200000

/** Reads Linux's `/proc`, which is in memory and never makes us wait. */
export const procTable: ProcessTable = {
  hidesEnvironments: false,
  pollMs: 15,
  list: () =>
    Promise.resolve(
      describeAll(allPids()).map((info) => ({
        ...info,
        hasVariable: (variable) => `\0${read(info.pid, 'environ')}`.includes(`\0${variable}\0`),
      })),
    ),
  find: (pids) => Promise.resolve(describeAll(pids)),
  describe: (pid) => describeAll([pid])[0],
  withCommand: (matches) =>
    describeAll(allPids()).filter(({ pid }) => matches(read(pid, 'cmdline').replaceAll('\0', ' '))),
}

function allPids(): number[] {
  return fs.readdirSync('/proc').map(Number).filter(Number.isInteger)
}

function describeAll(pids: number[]): ProcessInfo[] {
  const bootedAt = Date.now() - os.uptime() * 1000
  return pids.flatMap((pid) => {
    const stat = read(pid, 'stat')
    // The fields are counted from the end of the name, which may itself hold spaces and brackets.
    const [state, parent, group, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    const [flags, started] = [rest[3], rest[16]]
    if (started === undefined || state === 'Z' || Number(flags) & KERNEL_THREAD) return []
    const startedAt = bootedAt + Number(started) * MS_PER_TICK
    return { pid, parent: Number(parent), group: Number(group), started, startedAt }
  })
}

function read(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, 'utf8')
  } catch {
    // It has just ended, or it is another user's.
    return ''
  }
}
