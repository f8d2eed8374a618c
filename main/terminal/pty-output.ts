import fs from 'node:fs'
import { Socket } from 'node:net'
import { StringDecoder } from 'node:string_decoder'
import type { IPty } from 'node-pty'

/**
 * Delivers all of a pty's output. On Unix, node-pty closes its end as soon as the child hangs up,
 * and drops what the kernel still holds: the last lines of a failing command, typically. So the rest is
 * read just before the close. That takes two of node-pty's internals, which is why its version is pinned.
 */
export function readAllOutput(pty: IPty, deliver: (text: string) => void): void {
  const socket = '_socket' in pty ? pty._socket : undefined
  const descriptor = 'fd' in pty ? pty.fd : undefined
  if (
    process.platform === 'win32' ||
    !(socket instanceof Socket) ||
    typeof descriptor !== 'number'
  ) {
    pty.onData(deliver)
    return
  }

  // One decoder serves both ways of reading, since a character may be split between them.
  const decoder = new StringDecoder('utf8')
  const deliverBytes = (bytes: Buffer) => deliver(decoder.write(bytes))
  socket.setEncoding('latin1')
  pty.onData((chunk) => {
    deliverBytes(Buffer.from(chunk, 'latin1'))
    // The rest of a burst is read at once: a pty gives 4 KB a read, and in Electron a turn of the
    // event loop costs more than parsing that.
    const isInOrder = socket.readableLength === 0 && !socket.isPaused() && !socket.destroyed
    if (chunk.length >= BURST_BYTES && isInOrder) drain(descriptor, BURST_READS, deliverBytes)
  })

  const destroy = socket.destroy.bind(socket)
  socket.destroy = (error) => {
    if (!socket.destroyed) {
      // Reading a paused stream emits what it has buffered.
      while (socket.read() !== null) continue
      drain(descriptor, MAX_READS, deliverBytes)
    }
    return destroy(error)
  }
}

/** More than the kernel can hold. A child that outlived its parent could go on writing for ever. */
const MAX_READS = 256
/** A read this long is likely to have more behind it. */
const BURST_BYTES = 1024
const BURST_READS = 16

const buffer = Buffer.alloc(65_536)

function drain(descriptor: number, maxReads: number, deliver: (bytes: Buffer) => void): void {
  try {
    for (let reads = 0; reads < maxReads; reads++) {
      const length = fs.readSync(descriptor, buffer)
      if (length === 0) return
      deliver(buffer.subarray(0, length))
    }
  } catch {
    // EIO or EAGAIN: nothing is left.
  }
}
