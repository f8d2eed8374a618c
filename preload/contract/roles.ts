import { z } from 'zod'
import { messageSchema } from './message'

/** Each is the id of a built-in agent, or a custom agent's name as the configuration spells it. */
export const rolesSchema = z.object({
  executor: z.string(),
  reviewer: z.string(),
  documenter: z.string(),
  designer: z.array(z.string()),
  /** Without one, each task's own agent writes its sealed tests. */
  tester: z.string().optional(),
})
export type Roles = z.infer<typeof rolesSchema>

export const rolesViewSchema = z.object({
  /** `session:`, `project:` or `system:` and the file, or `default`. */
  source: z.string(),
  roles: rolesSchema,
  /** Roles files of higher precedence that exist but could not be used. */
  skipped: z.array(z.object({ file: z.string(), reason: messageSchema })),
})
export type RolesView = z.infer<typeof rolesViewSchema>

/** The agents that are assigned to one task. */
export const assignmentSchema = z.object({
  /** The executor, if the task's agent is a lead that only reads and delegates its edits. */
  delegatesTo: z.string().nullable(),
  /** Null while its work is not reviewed. */
  reviewer: z.string().nullable(),
  /** The agent that the plan names for it. */
  asked: z.string().nullable(),
})
