import { z } from 'zod'
import { messageSchema } from './message'

/** Each is the id of a built-in agent, or a custom agent's name as the configuration spells it. */
export const rolesSchema = z.object({
  executor: z.string(),
  reviewer: z.string(),
  documenter: z.string(),
  designer: z.array(z.string()),
})
export type Roles = z.infer<typeof rolesSchema>

export const rolesViewSchema = z.object({
  /** `session:`, `project:` or `system:` and the file, or `default`. */
  source: z.string(),
  roles: rolesSchema,
  /** The files that exist and would have come first. */
  skipped: z.array(z.object({ file: z.string(), reason: messageSchema })),
})
export type RolesView = z.infer<typeof rolesViewSchema>

/** Who does what for one task. */
export const castSchema = z.object({
  /** Set where the task's agent is a lead, which only reads, and has this agent carry its requests out. */
  delegatesTo: z.string().nullable(),
  /** Null while its work is not reviewed. */
  reviewer: z.string().nullable(),
  /** The agent that the plan names for it. */
  asked: z.string().nullable(),
})
