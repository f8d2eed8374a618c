import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { parseJson } from '../../../system/json'

const text = z.string().catch('')

const hook = <Name extends string>(name: Name) =>
  z.object({
    hook_event_name: z.literal(name),
    /** Set on events from inside a subagent. */
    agent_id: z.string().optional(),
    transcript_path: text,
    permission_mode: z.string().optional().catch(undefined),
  })

const toolUse = { tool_name: z.string(), tool_input: z.record(z.string(), z.unknown()).catch({}) }

const suggestion = z.object({
  rules: z.array(z.object({ toolName: z.string(), ruleContent: text })).catch([]),
})

const printed = z.object({ stdout: text, stderr: text })
const backgroundTask = z.object({ type: text, status: text, description: text })

/** Only what Wavedeck reads. Fields that merely describe something may be missing or change shape. */
const hookSchema = z.discriminatedUnion('hook_event_name', [
  hook('UserPromptSubmit').extend({
    prompt: z.string(),
    session_id: z.string().regex(/^\w[\w-]*$/),
  }),
  hook('PreToolUse').extend(toolUse),
  hook('PermissionRequest').extend({
    ...toolUse,
    permission_mode: text,
    permission_suggestions: z.array(suggestion).catch([]),
    /** Claude Code gives the request no id, so we add one for the answer to refer to. */
    id: z
      .unknown()
      .optional()
      .transform(() => randomUUID() as string),
  }),
  hook('PostToolUse').extend({
    ...toolUse,
    tool_response: printed.catch({ stdout: '', stderr: '' }),
  }),
  hook('PostToolUseFailure').extend({ ...toolUse, error: text }),
  hook('Notification').extend({ notification_type: text, message: text }),
  hook('Stop').extend({
    last_assistant_message: text,
    background_tasks: z.array(backgroundTask).default([]),
  }),
  hook('StopFailure').extend({ error: text, last_assistant_message: text }),
  hook('Interrupt'),
  hook('PostCompact'),
  hook('SessionEnd').extend({ reason: text }),
])

export type Hook = z.infer<typeof hookSchema>
export type HookOf<Name extends Hook['hook_event_name']> = Extract<Hook, { hook_event_name: Name }>

export const HOOK_EVENTS = hookSchema.options.map((option) => option.shape.hook_event_name.value)

export function parseHook(body: string): Hook | undefined {
  return parseJson(body, hookSchema)
}
