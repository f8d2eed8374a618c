import { ChildProcess } from 'node:child_process'
import { subscribe } from 'node:diagnostics_channel'

let latest: ChildProcess | undefined

// simple-git shows only the streams of a process that it starts, and Node announces the process here.
subscribe('child_process', (message) => {
  const child = (message as { process?: unknown }).process
  if (child instanceof ChildProcess) latest = child
})

/** The process that has this stream as its stdout, if it is the one that was started last. */
export function justSpawned(stdout: NodeJS.ReadableStream): ChildProcess | undefined {
  return latest?.stdout === stdout ? latest : undefined
}
