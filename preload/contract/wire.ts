import { z } from 'zod'
import { appEventSchema } from './events'
import { problemSchema } from './problem'

export const replySchema = z.discriminatedUnion('ok', [
  z.object({ ok: z.literal(true), result: z.unknown() }),
  z.object({ ok: z.literal(false), problems: z.array(problemSchema).min(1) }),
])
export type Reply = z.infer<typeof replySchema>

/** Increase it when a client and an engine of different releases can no longer work together. */
export const PROTOCOL = 3

const jsonrpc = z.literal('2.0')

/** A JSON-RPC request, as a client sends it over a socket or a WebSocket. */
export const clientMessageSchema = z.object({
  jsonrpc,
  id: z.number().int(),
  method: z.string(),
  params: z.unknown(),
})
export type ClientMessage = z.infer<typeof clientMessageSchema>

/** A JSON-RPC response, or the notification of an event. A refusal is a result, so that it keeps its problems. */
export const serverMessageSchema = z.union([
  z.object({ jsonrpc, id: z.number().int(), result: replySchema }),
  z.object({ jsonrpc, method: z.literal('event'), params: appEventSchema }),
])
export type ServerMessage = z.infer<typeof serverMessageSchema>

/** What the preload exposes as `window.wavedeck`. Both sides check what they receive. */
export interface Bridge {
  request(method: string, params: unknown): Promise<unknown>
  /** Where a dropped file lies on the disk. Empty for one that is nowhere. */
  pathOf(file: File): string
  /** Returns a function that ends the subscription. */
  onEvent(listener: (event: unknown) => void): () => void
}
