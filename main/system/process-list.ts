import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'

/** Linux counts a process's start in hundredths of a second since boot. */
const MS_PER_TICK = 10
const KERNEL_THREAD = 0x200000

export interface ProcessInfo {
  pid: number
  parent: number
  /** Tells this process from a later one that is given the same pid. */
  started: string
}

/** A running process. One that has ended counts as gone even before it is reaped. */
export function describeProcess(pid: number): ProcessInfo | undefined {
  if (process.platform === 'linux') return fromProc(pid)
  if (process.platform === 'win32') return exists(pid) ? { pid, parent: 0, started: '' } : undefined
  return fromPs(['-p', String(pid)])[0]
}

/** Every process, and whether its environment holds `variable` (as `NAME=value`). Not for Windows. */
export function listProcesses(variable: string): (ProcessInfo & { marked: boolean })[] {
  if (process.platform !== 'linux') {
    return fromPs(['-axEww']).map(({ rest, ...info }) => ({
      ...info,
      marked: psShowsVariable(rest, variable),
    }))
  }
  return allFromProc().map((info) => ({
    ...info,
    marked: `\0${readProc(info.pid, 'environ')}`.includes(`\0${variable}\0`),
  }))
}

/** For how many milliseconds each Git has been running, its daemons aside. Undefined on Windows. */
export function gitProcessAges(): number[] | undefined {
  const isGit = (command: string) =>
    /^(\S*\/)?git[\s\0-]/.test(command) && !command.includes('--daemon')
  if (process.platform === 'win32') return undefined
  if (process.platform !== 'linux') {
    const gits = fromPs(['-axww']).filter(({ rest }) => isGit(rest))
    return gits.map(({ started }) => Date.now() - Date.parse(`${started} UTC`))
  }
  const gits = allFromProc().filter(({ pid }) => isGit(readProc(pid, 'cmdline')))
  return gits.map(({ started }) => os.uptime() * 1000 - Number(started) * MS_PER_TICK)
}

export function sendSignal(processes: { pid: number }[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name)
    } catch {
      // It has already ended.
    }
  }
}

function allFromProc(): ProcessInfo[] {
  const pids = fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name))
  return pids.flatMap((name) => fromProc(Number(name)) ?? [])
}

function fromProc(pid: number): ProcessInfo | undefined {
  const stat = readProc(pid, 'stat')
  // The fields are counted from the end of the name, which may itself hold spaces and brackets.
  const [state, parent, ...rest] = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  const started = rest[17]
  if (started === undefined || state === 'Z' || Number(rest[4]) & KERNEL_THREAD) return undefined
  return { pid, parent: Number(parent), started }
}

function readProc(pid: number, file: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${file}`, 'latin1')
  } catch {
    // It has just ended, or it is another user's.
    return ''
  }
}

function fromPs(selection: string[]): (ProcessInfo & { rest: string })[] {
  const args = [...selection, '-o', 'pid=,ppid=,state=,lstart=,command=']
  // In an ASCII locale, it would escape the Chinese in a tag.
  const env = { LC_CTYPE: 'en_US.UTF-8', TZ: 'UTC' }
  return parsePs(
    spawnSync('/bin/ps', args, { encoding: 'utf8', env, maxBuffer: 64 * 1024 * 1024 }).stdout,
  )
}

/** `ps -E` puts the environment after the command, with spaces between. One tag may begin with another. */
export function psShowsVariable(rest: string, variable: string): boolean {
  return ` ${rest} `.includes(` ${variable.replace(/\s+/g, ' ')} `)
}

/** Lines of pid, parent, state, a start time of five words, and the command. */
export function parsePs(output: string): (ProcessInfo & { rest: string })[] {
  return output.split('\n').flatMap((line) => {
    const [pid, parent, state, ...words] = line.trim().split(/\s+/)
    if (!/^\d+$/.test(pid ?? '') || !state || state.startsWith('Z')) return []
    const started = words.slice(0, 5).join(' ')
    return { pid: Number(pid), parent: Number(parent), started, rest: words.slice(5).join(' ') }
  })
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}
