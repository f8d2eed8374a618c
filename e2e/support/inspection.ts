import fs from 'node:fs'
import path from 'node:path'

/** Every plain file under a folder, with its content. Links are not followed. */
export function filesUnder(folder: string): Record<string, string> {
  const entries = fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const file = path.join(folder, entry.name)
    if (entry.isDirectory()) return Object.entries(filesUnder(file))
    return entry.isFile() ? [[file, fs.readFileSync(file, 'utf8')]] : []
  })
  return Object.fromEntries(entries)
}

export function modeOf(file: string): string {
  return (fs.statSync(file).mode & 0o777).toString(8)
}

const LISTENING = '0A'

/** The TCP addresses that a process listens on, as Linux writes them: `0100007F` is loopback. */
export function listenersOf(pid: number): string[] {
  const descriptors = fs.readdirSync(`/proc/${pid}/fd`).flatMap((descriptor) => {
    try {
      return fs.readlinkSync(`/proc/${pid}/fd/${descriptor}`)
    } catch {
      return []
    }
  })
  return ['tcp', 'tcp6']
    .map((table) => `/proc/${pid}/net/${table}`)
    .flatMap((table) => (fs.existsSync(table) ? fs.readFileSync(table, 'utf8').split('\n') : []))
    .map((row) => row.trim().split(/\s+/))
    .filter((row) => row[3] === LISTENING && descriptors.includes(`socket:[${row[9]}]`))
    .map((row) => row[1].split(':')[0])
}
