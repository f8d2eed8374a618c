import fs from 'node:fs'
import { unlessMissing } from '../files'

const CHUNK_BYTES = 4 * 1024 * 1024
const LINE_FEED = 0x0a

/** Reads the lines that have been added to a file since the last call. */
export class FileTail {
  private offset = 0

  constructor(private readonly file: string) {}

  *newLines(): Generator<string> {
    const size = unlessMissing(() => fs.statSync(this.file).size) ?? 0
    // It has been rotated, and this is a new file.
    if (size < this.offset) this.offset = 0
    for (let length = CHUNK_BYTES; this.offset < size;) {
      const chunk = readBytes(this.file, this.offset, Math.min(length, size - this.offset))
      const end = chunk.lastIndexOf(LINE_FEED) + 1
      // The last line is still being written.
      if (end === 0 && chunk.length < length) return
      if (end === 0) length *= 2
      this.offset += end
      yield* chunk.toString('utf8', 0, end).split('\n').slice(0, -1)
    }
  }

  /** What follows the last line feed, if anything does. */
  unfinishedLine(): string[] {
    const rest = unlessMissing(() => readBytes(this.file, this.offset, CHUNK_BYTES))
    return rest?.length ? [rest.toString('utf8')] : []
  }
}

export function readBytes(file: string, position: number, length: number): Buffer {
  const descriptor = fs.openSync(file, 'r')
  try {
    const buffer = Buffer.alloc(length)
    return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, position))
  } finally {
    fs.closeSync(descriptor)
  }
}
