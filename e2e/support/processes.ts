import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'

/** The live processes whose environment holds `marker`. */
export function markedProcesses(marker: string): number[] {
  if (process.platform !== 'linux') {
    const lines = execFileSync('ps', ['-axEww', '-o', 'pid=,command='], { maxBuffer: Infinity })
    const marked = String(lines)
      .split('\n')
      .filter((line) => line.includes(marker))
    return marked.map((line) => parseInt(line))
  }
  const pids = fs.readdirSync('/proc').map(Number).filter(Number.isInteger)
  return pids.filter((pid) => readProcessFile(pid, 'environ').includes(marker))
}

/** Looks again after each round, since a process may start another just before it ends. */
export async function endMarkedProcesses(marker: string): Promise<void> {
  for (let pids = markedProcesses(marker); pids.length > 0; pids = markedProcesses(marker)) {
    for (const pid of pids) signal(pid, 'SIGKILL')
    await sleep(20)
  }
}

/** A zombie counts as ended: in a container, nothing may ever collect it. */
export function isAlive(pid: number): boolean {
  return signal(pid, 0) && !/\) Z /.test(readProcessFile(pid, 'stat'))
}

function signal(pid: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, name)
  } catch {
    return false
  }
}

export function readProcessFile(pid: number, name: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8')
  } catch {
    // It has ended, or is another user's.
    return ''
  }
}

/** Put before a command, it does what `setsid` does, which macOS lacks. */
export const DETACHED = `perl -MPOSIX -e 'setsid; exec @ARGV'`
