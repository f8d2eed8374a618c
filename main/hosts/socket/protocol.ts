import type { Socket } from 'node:net'
import { z } from 'zod'

export const HELLO = 'hello'

/** A client's first request. Runs that it starts use its environment. */
export const helloSchema = z.object({
  environment: z.record(z.string(), z.string()),
  needsConsent: z.boolean(),
})

/** Sends one JSON value a line. */
export function writeLine(socket: Socket, value: unknown): void {
  if (socket.writable) socket.write(`${JSON.stringify(value)}\n`)
}

/** Delivers each line. A line longer than the limit ends the connection. */
export function readLines(socket: Socket, maxLength: number, onLine: (line: string) => void): void {
  let pending = ''
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...rest] = chunk.split('\n')
    const lines = [pending + first, ...rest]
    if (lines.some((line) => line.length > maxLength)) return void socket.destroy()
    pending = lines.pop() ?? ''
    for (const line of lines) if (!socket.destroyed) onLine(line)
  })
}
