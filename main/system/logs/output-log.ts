import { execFile, type ChildProcess } from 'node:child_process'
import fs from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import type { Readable } from 'node:stream'
import { StringDecoder } from 'node:string_decoder'
import { promisify } from 'node:util'
import { SecretFilter } from './secrets'

/** The most that a pipe holds. */
const PIPE_BYTES = 1024 * 1024

/**
 * Writes a program's output to a log as it comes, with secrets hidden. Both streams share one named pipe,
 * which keeps their order. Node's own pipes are sockets, on which `tee /dev/stderr` fails.
 */
export class OutputLog {
  private readonly endings: (() => void)[] = []

  private constructor(
    private readonly log: number,
    private readonly pipe: Pipe | undefined,
  ) {
    if (pipe) this.read(new net.Socket({ fd: pipe.reader, writable: false }), pipe.reader)
  }

  static async open(file: string): Promise<OutputLog> {
    const pipe = process.platform === 'win32' ? undefined : await openPipe()
    return new OutputLog(fs.openSync(file, 'a', 0o600), pipe)
  }

  /** What the program is to be given as its stdout and stderr. */
  get target(): number | 'pipe' {
    return this.pipe?.writer ?? 'pipe'
  }

  follow({ stdout, stderr }: ChildProcess): void {
    for (const stream of [stdout, stderr]) if (stream) this.read(stream)
  }

  /** Call once the program has ended. It does not wait for a daemon that still holds the pipe. */
  close(): void {
    for (const end of this.endings) end()
    if (this.pipe) fs.closeSync(this.pipe.writer)
    fs.closeSync(this.log)
  }

  private read(stream: Readable, descriptor?: number): void {
    const [decoder, filter] = [new StringDecoder(), new SecretFilter()]
    const take = (bytes: Buffer) => this.write(filter.push(decoder.write(bytes)))
    stream.on('data', take).on('error', () => undefined)
    this.endings.push(() => {
      if (descriptor !== undefined) take(readWaiting(descriptor))
      stream.off('data', take).destroy()
      this.write(filter.push(decoder.end()) + filter.end())
    })
  }

  private write(text: string): void {
    try {
      fs.appendFileSync(this.log, text)
    } catch {
      // A full disk must not change what the program does.
    }
  }
}

interface Pipe {
  reader: number
  writer: number
}

async function openPipe(): Promise<Pipe> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wavedeck-'))
  const name = path.join(folder, 'output')
  try {
    await promisify(execFile)('mkfifo', [name], {
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    })
    const reader = fs.openSync(name, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
    return { reader, writer: fs.openSync(name, 'w') }
  } finally {
    fs.rmSync(folder, { recursive: true })
  }
}

function readWaiting(descriptor: number): Buffer {
  const buffer = Buffer.allocUnsafe(PIPE_BYTES)
  try {
    return buffer.subarray(0, fs.readSync(descriptor, buffer))
  } catch {
    // An empty pipe answers with an error.
    return Buffer.alloc(0)
  }
}
