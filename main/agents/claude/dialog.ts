import { z } from 'zod'
import { PLAN_TOOL, type Dialog, type DialogAnswer } from '#contract/dialog'
import { msg } from '#contract/message'
import type { Reason } from '#contract/reason'
import { reason } from '../../system/reason'
import { oneLine } from '../../system/text'
import { formatInputs, formatQuestions } from '../format-request'
import { ruleFor, type ToolUse } from '../permission-rules'
import type { HookOf } from './hooks/hook-payload'

export const QUESTION_TOOL = 'AskUserQuestion'

/** The input that says most about a tool call, for the tools that have one. */
const MAIN_INPUTS = [
  'command',
  'file_path',
  'notebook_path',
  'url',
  'query',
  'pattern',
  'description',
]

const optionSchema = z.object({ label: z.string(), description: z.string().catch('') })
const questionsSchema = z
  .array(
    z.object({
      question: z.string(),
      multiSelect: z.boolean().catch(false),
      options: z.array(optionSchema).catch([]),
    }),
  )
  .catch([])

/** The questions in a call of the question tool, each with its options. */
export function questionsAsked(input: Record<string, unknown>): string {
  return formatQuestions(questionsSchema.parse(input.questions))
}

/** What a permission request is about, in words. A question comes by the same hook. */
export function describeDialog(hook: HookOf<'PermissionRequest'>): Reason {
  const { tool_name: tool, tool_input: input } = hook
  if (tool === QUESTION_TOOL) {
    const questions = questionsSchema.parse(input.questions).map(({ question }) => question)
    return reason('question', { question: oneLine(questions.join(' '), 600) })
  }
  if (tool === PLAN_TOOL) return { code: 'permission', text: msg('reason.planReady') }
  return reason('permission', { what: describeToolUse(tool, input) })
}

export function describeToolUse(tool: string, input: Record<string, unknown>): string {
  const detail = MAIN_INPUTS.map((key) => input[key]).find((value) => typeof value === 'string')
  return detail ? `${tool}: ${oneLine(detail)}` : tool
}

/** A request too long to show in full can be answered only in the terminal. */
const MAX_DETAIL_LENGTH = 100_000

export function toolUseOf(hook: HookOf<'PermissionRequest'>, cwd: string): ToolUse {
  const suggested = hook.permission_suggestions
    .flatMap(({ rules }) => rules)
    .map(({ toolName, ruleContent }) => (ruleContent ? `${toolName}(${ruleContent})` : toolName))
  return { tool: hook.tool_name, input: hook.tool_input, cwd, suggested }
}

/** The same request, as it can be answered outside the terminal. */
export function dialogFor(id: string, use: ToolUse): Dialog | undefined {
  const { tool, input } = use
  if (tool === QUESTION_TOOL) {
    const questions = questionsSchema.parse(input.questions)
    return questions.length > 0 ? { kind: 'question', id, questions } : undefined
  }
  const detail =
    tool === PLAN_TOOL && typeof input.plan === 'string' ? input.plan : formatInput(input)
  if (detail === undefined || detail.length > MAX_DETAIL_LENGTH) return undefined
  return { kind: 'permission', id, tool, detail, rule: ruleFor(use) }
}

/** Leaves out the model's own description, which need not match what the call does. */
function formatInput(input: Record<string, unknown>): string | undefined {
  const main = MAIN_INPUTS.find((key) => typeof input[key] === 'string')
  const others = Object.entries(input).filter(([key]) => key !== main && key !== 'description')
  const lines = formatInputs(others)
  return lines && [...(main ? [String(input[main])] : []), ...lines].join('\n')
}

/** An answer, as the reply to a permission request gives it. */
export function decisionFor(answer: DialogAnswer, input: Record<string, unknown>): object {
  switch (answer.kind) {
    case 'allow':
      return { behavior: 'allow' }
    case 'deny':
      return { behavior: 'deny', message: `The user said no. ${answer.message}`.trim() }
    case 'answers': {
      const questions = questionsSchema.parse(input.questions)
      const answers = questions.map(
        ({ question }, index) => [question, answer.answers[index]] as const,
      )
      return { behavior: 'allow', updatedInput: { ...input, answers: Object.fromEntries(answers) } }
    }
  }
}
