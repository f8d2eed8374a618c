import { z } from 'zod'

/** How far a change has come. */
export const stageSchema = z.enum(['specify', 'clarify', 'plan', 'apply', 'checklist', 'archive'])
export type Stage = z.infer<typeof stageSchema>

/** What `tasks.md` says of a task. `completed` means merged. */
export const taskStatusSchema = z.enum(['pending', 'in_progress', 'completed', 'failed', 'timeout'])
export type TaskStatus = z.infer<typeof taskStatusSchema>
