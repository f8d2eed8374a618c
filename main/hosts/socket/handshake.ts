import { z } from 'zod'

export const HELLO = 'hello'

/** A client's first request. Runs that it starts use its environment. */
export const helloSchema = z.object({
  environment: z.record(z.string(), z.string()),
  needsConsent: z.boolean(),
})
