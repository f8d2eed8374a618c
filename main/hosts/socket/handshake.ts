import { z } from 'zod'

export const HELLO = 'hello'

/** Raised when a client and an engine of different releases can no longer work together. */
export const PROTOCOL = 2

/** These never change, so that after an upgrade the old engine's agents can still be seen and stopped. */
export const LASTING_REQUESTS = ['engine.describe', 'fleet.stop']

/** A client's first message. Runs that it starts use its environment. */
export const helloSchema = z.object({
  protocol: z.number(),
  environment: z.record(z.string(), z.string()),
  needsConsent: z.boolean(),
})
