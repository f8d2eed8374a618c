import { z } from 'zod'
import { messageSchema } from '#contract/message'
import { usageSchema } from '#contract/usage'

/** The hidden command that runs in an agent's terminal. */
export const CONSOLE_COMMAND = 'agent-console'

export const consoleSettingsSchema = z.object({
  cli: z.string(),
  program: z.string(),
  url: z.string(),
  token: z.string(),
})
export type ConsoleSettings = z.infer<typeof consoleSettingsSchema>

const failureSchema = z.object({
  cause: z.enum(['rate_limit', 'out_of_credit', 'logged_out', 'other']),
  message: messageSchema,
  /** When a rate limit ends, in milliseconds since the epoch. */
  resetsAt: z.number().nullable(),
})
export type Failure = z.infer<typeof failureSchema>

const outcomeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('finished'), message: z.string(), refusals: z.array(z.string()) }),
  z.object({ kind: z.literal('failed'), failure: failureSchema }),
  z.object({ kind: z.literal('crashed'), exit: messageSchema, log: z.string() }),
  z.object({ kind: z.literal('interrupted') }),
])
export type Outcome = z.infer<typeof outcomeSchema>

/** From the console to the engine. */
export const reportSchema = z.discriminatedUnion('type', [
  /** A long poll: the engine replies with the next turn to run. */
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('conversation'), id: z.string() }),
  z.object({ type: z.literal('usage'), usage: usageSchema }),
  z.object({ type: z.literal('tool') }),
  z.object({ type: z.literal('ended'), outcome: outcomeSchema }),
  z.object({ type: z.literal('unsent_input'), exists: z.boolean() }),
  z.object({ type: z.literal('typed'), text: z.string() }),
  /** Ctrl+C between turns. */
  z.object({ type: z.literal('interrupt') }),
])
export type Report = z.infer<typeof reportSchema>

/** From the engine to the console: one turn to run. */
export const turnCommandSchema = z.object({
  /**
   * The prompt as the console should print it. Null if the user typed it, since it is on the screen
   * already.
   */
  shown: z.string().nullable(),
  invocation: z.object({
    args: z.array(z.string()),
    variables: z.record(z.string(), z.string()),
    input: z.string(),
  }),
})
export type TurnCommand = z.infer<typeof turnCommandSchema>
