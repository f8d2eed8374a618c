import { procTable } from './proc-table'
import type { ProcessTable } from './process-table'
import { psTable } from './ps-table'

const POSIX_TABLE = process.platform === 'linux' ? procTable : psTable

/** Undefined on Windows. */
export const systemTable: ProcessTable | undefined =
  process.platform === 'win32' ? undefined : POSIX_TABLE

export function sendSignal(processes: { pid: number }[], name: NodeJS.Signals): void {
  for (const { pid } of processes) {
    try {
      process.kill(pid, name)
    } catch {
      // It has already ended.
    }
  }
}
