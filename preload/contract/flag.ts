import { z } from 'zod'
import { messageSchema } from './message'

/** A part of a task's diff that could make a check pass without the work being right. */
export const flagSchema = z.object({
  kind: z.enum([
    'test_deleted',
    'tests_removed',
    'test_skipped',
    'script_changed',
    'check_config_changed',
  ]),
  file: z.string(),
  /** It includes the file's name. */
  text: messageSchema,
})
export type Flag = z.infer<typeof flagSchema>
