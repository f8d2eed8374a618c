import { execFile, spawnSync } from 'node:child_process'
import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ListedProcess, ProcessTable } from './process-table'

const PS = '/bin/ps'
const COLUMNS = ['-o', 'pid=,ppid=,pgid=,state=,lstart=,command=']
const OPTIONS = {
  encoding: 'utf8',
  // In an ASCII locale, it would escape the Chinese in a tag.
  env: { LC_CTYPE: 'en_US.UTF-8', TZ: 'UTC' },
  maxBuffer: 64 * 1024 * 1024,
} as const

interface PsLine extends ListedProcess {
  /** The command line, and then the environment if that was asked for. */
  command: string
}

let nextListing: Promise<PsLine[]> | undefined

/** Runs `ps`, as macOS needs. Its options are those that Linux's `ps` has too, so it is tested there. */
export const psTable: ProcessTable = {
  // macOS shows no environment for its own programs, such as /bin/sh and /bin/zsh.
  hidesEnvironments: true,
  pollMs: 100,
  // Stopping a run ends many trees at once. They share a listing, but never one that has begun.
  list: () =>
    (nextListing ??= nextTurn().then(() => {
      nextListing = undefined
      // Without a dash, `e` adds the environment.
      return ps('axeww')
    })),
  find: (pids) => ps('-p', pids.join(',')),
  describe: (pid) => blockingPs('-p', String(pid))[0],
  withCommand: (matches) => blockingPs('axww').filter(({ command }) => matches(command)),
}

function ps(...selection: string[]): Promise<PsLine[]> {
  return new Promise((resolve, reject) => {
    execFile(PS, [...selection, ...COLUMNS], OPTIONS, (error, stdout) => {
      // It exits with 1 when it finds none of the pids.
      if (error && error.code !== 1) reject(new Error(error.message, { cause: error }))
      else resolve(parsePs(stdout))
    })
  })
}

function blockingPs(...selection: string[]): PsLine[] {
  const { error, stdout } = spawnSync(PS, [...selection, ...COLUMNS], OPTIONS)
  if (error) throw error
  return parsePs(stdout)
}

/** Takes lines of pid, parent, group, state, a start time of five words, and the command. */
export function parsePs(output: string): PsLine[] {
  return output.split('\n').flatMap((line) => {
    const [pid = '', parent, group, state, ...words] = line.trim().split(/\s+/)
    if (!/^\d+$/.test(pid) || !state || state.startsWith('Z')) return []
    const started = words.slice(0, 5).join(' ')
    const command = words.slice(5).join(' ')
    return {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      started,
      startedAt: Date.parse(`${started} UTC`),
      command,
      // Only spaces separate the variables, and one tag may begin with another.
      hasVariable: (variable) => ` ${command} `.includes(` ${variable.replace(/\s+/g, ' ')} `),
    }
  })
}
