import { z } from 'zod'
import { messageSchema } from './message'

export const questionSchema = z.object({
  question: z.string(),
  multiSelect: z.boolean(),
  options: z.array(z.object({ label: z.string(), description: z.string() })),
})

export type Question = z.infer<typeof questionSchema>

/** What an agent shows in its terminal and waits on. The first answer wins, there or here. */
export const dialogSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('permission'),
    id: z.string(),
    tool: z.string(),
    /** What is asked, where Wavedeck words the request itself. */
    title: messageSchema.optional(),
    /** All that would be allowed: the whole command, or the file and its new text. */
    detail: z.string(),
    /** What allowing it for the project would cover, with one rule on each line. Null where that is not on offer. */
    rule: z.string().nullable(),
  }),
  z.object({ kind: z.literal('question'), id: z.string(), questions: z.array(questionSchema) }),
])
export type Dialog = z.infer<typeof dialogSchema>

const text = z.string().max(20_000)

export const dialogAnswerSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('allow'),
    scope: z.enum(['once', 'project']),
    /** Saved for the project in place of the dialog's own. */
    rule: text.trim().min(1).optional(),
  }),
  /** The agent reads the message, and goes on. */
  z.object({ kind: z.literal('deny'), message: text }),
  /** One for each question, in order. */
  z.object({ kind: z.literal('answers'), answers: z.array(text.trim().min(1)) }),
])
export type DialogAnswer = z.infer<typeof dialogAnswerSchema>

/** The tool with which Claude Code presents its plan. Allowing it approves the plan. */
export const PLAN_TOOL = 'ExitPlanMode'
