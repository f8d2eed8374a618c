import fs from 'node:fs'

/** Linux counts processor time in hundredths of a second. */
const TICKS_PER_SECOND = 100

/** What a process has used so far. Linux only. */
export function usageOf(pid: number) {
  const read = (name: string) => fs.readFileSync(`/proc/${pid}/${name}`, 'utf8')
  const megabytes = (field: string) =>
    Number(new RegExp(`^${field}:\\s+(\\d+)`, 'm').exec(read('status'))[1]) / 1024
  const [user, system] = read('stat').split(') ')[1].split(' ').slice(11, 13).map(Number)
  return {
    cpuSeconds: (user + system) / TICKS_PER_SECOND,
    megabytes: megabytes('VmRSS'),
    peakMegabytes: megabytes('VmHWM'),
    /** To files and pipes, its ended children's included. */
    megabytesWritten: Number(/^wchar: (\d+)/m.exec(read('io'))[1]) / 1e6,
    descriptors: fs.readdirSync(`/proc/${pid}/fd`).length,
  }
}
