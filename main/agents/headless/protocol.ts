import { z } from 'zod'
import { questionSchema } from '#contract/dialog'
import { messageSchema } from '#contract/message'
import { usageSchema } from '#contract/usage'

/** The hidden command that runs in an agent's terminal. */
export const CONSOLE_COMMAND = 'agent-console'

export const consoleSettingsSchema = z.object({
  agent: z.object({
    name: z.string(),
    command: z.array(z.string()).nullable(),
    protocol: z.literal('acp').optional(),
  }),
  url: z.string(),
  token: z.string(),
})
export type ConsoleSettings = z.infer<typeof consoleSettingsSchema>

const failureSchema = z.object({
  cause: z.enum(['rate_limit', 'out_of_credit', 'logged_out', 'other']),
  message: messageSchema,
  /** When a rate limit ends, in milliseconds since the epoch. */
  resetsAt: z.number().nullable(),
  remedy: messageSchema.optional(),
})
export type Failure = z.infer<typeof failureSchema>

const outcomeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('finished'), message: z.string(), refusals: z.array(z.string()) }),
  z.object({ kind: z.literal('failed'), failure: failureSchema, log: z.string().optional() }),
  z.object({ kind: z.literal('crashed'), exit: messageSchema, log: z.string() }),
  z.object({ kind: z.literal('interrupted') }),
])
export type Outcome = z.infer<typeof outcomeSchema>

const toolRequestSchema = z.object({
  type: z.literal('tool'),
  kind: z.enum(['read', 'edit', 'execute', 'fetch', 'other']),
  /** For people. The model may have written it, so no rule is matched against it. */
  title: z.string(),
  /** The tool's own name, where the agent gives it. */
  name: z.string().nullable(),
  command: z.string().nullable(),
  /** Where the command would run. */
  folder: z.string().nullable(),
  url: z.string().nullable(),
  files: z.array(z.string()),
  /** It asks only to use a folder outside the worktree. */
  isForFolder: z.boolean().optional(),
  /** Everything that approving the request would allow. */
  detail: z.string(),
})
export type ToolRequest = z.infer<typeof toolRequestSchema>

/** What an agent waits for in the middle of a turn. */
const requestSchema = z.discriminatedUnion('type', [
  toolRequestSchema,
  z.object({ type: z.literal('questions'), questions: z.array(questionSchema) }),
])
export type AgentRequest = z.infer<typeof requestSchema>

export const decisionSchema = z.object({
  kind: z.enum(['allow', 'deny', 'ask']),
  /** One for each question. */
  answers: z.array(z.string()).optional(),
  /** A refusal cannot carry words, so the turn is cut short, and the next one brings them. */
  endsTurn: z.boolean().optional(),
})
export type Decision = z.infer<typeof decisionSchema>

const usageReportSchema = z.object({
  type: z.literal('usage'),
  usage: usageSchema,
  /** It counts the whole conversation, and not only what is new. */
  isTotal: z.boolean().optional(),
  model: z.string().optional(),
})
export type UsageReport = z.infer<typeof usageReportSchema>

/** From the console to the engine. */
export const reportSchema = z.discriminatedUnion('type', [
  /** A long poll: the engine replies with the next turn to run. */
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('conversation'), id: z.string() }),
  usageReportSchema,
  z.object({ type: z.literal('tool') }),
  /** The lines of a tool's output that may tell of the sandbox. */
  z.object({ type: z.literal('output'), text: z.string(), hasFailed: z.boolean() }),
  /** A long poll: the engine replies with the next question about the sandbox, or at once with none if there is no sandbox. */
  z.object({ type: z.literal('watch_sandbox') }),
  /** The engine replies at once with what the rules say. */
  z.object({ type: z.literal('judge'), request: requestSchema }),
  /** A long poll: the engine replies with what the user says. */
  z.object({ type: z.literal('ask'), request: requestSchema }),
  z.object({ type: z.literal('ended'), outcome: outcomeSchema }),
  z.object({ type: z.literal('unsent_input'), exists: z.boolean() }),
  z.object({ type: z.literal('typed'), text: z.string() }),
  /** Ctrl+C between turns. */
  z.object({ type: z.literal('interrupt') }),
])
export type Report = z.infer<typeof reportSchema>

export const sandboxQuestionSchema = z.object({ question: z.string() })
export type SandboxQuestion = z.infer<typeof sandboxQuestionSchema>

const invocationSchema = z.object({
  args: z.array(z.string()),
  /** Added to the user's environment. */
  variables: z.record(z.string(), z.string()),
  /** The prompt is no argument, so it has no length limit and cannot be taken for a flag. */
  input: z.string(),
  /** The sandbox's rules that a program gets only as it starts. It is started again when they change. */
  rulesAtStart: z.string().optional(),
  /** What is set through the Agent Client Protocol once the program runs. */
  session: z
    .object({
      conversation: z.string().nullable(),
      model: z.string().nullable(),
      /** The turn fails without it. */
      mode: z.string(),
      /** Its read-only mode is used, if it has one. */
      isReadOnly: z.boolean(),
      /** The folders that the agent may read besides its worktree. */
      folders: z.array(z.string()),
      /** The agent's own extensions to the request that opens the session. */
      meta: z.record(z.string(), z.unknown()),
    })
    .partial()
    .optional(),
})
export type Invocation = z.infer<typeof invocationSchema>

const turnSchema = invocationSchema.extend({ file: z.string(), images: z.array(z.string()) })
export type Turn = z.infer<typeof turnSchema>

/** From the engine to the console: one turn to run. */
export const turnCommandSchema = z.object({
  /**
   * The prompt as the console should print it. Null if the user typed it, since it is on the screen
   * already.
   */
  shown: z.string().nullable(),
  turn: turnSchema,
})
export type TurnCommand = z.infer<typeof turnCommandSchema>
