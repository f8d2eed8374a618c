import { z } from 'zod'
import { messageSchema } from './message'

/** An error or a warning, with what a person needs in order to fix it. */
export const problemSchema = z.object({
  code: z.enum([
    /** A file or an argument is wrong. */
    'bad_input',
    /** A tool, a login or a Git setting is missing. */
    'environment',
    /** The request is well formed, but not possible in the present state. */
    'refused',
    /** The user must first approve what `consent.list` returns. */
    'consent_required',
    'internal',
  ]),
  message: messageSchema,
  remedy: messageSchema.optional(),
  /** Relative to the project where the file lies inside it. */
  file: z.string().optional(),
  line: z.number().int().optional(),
})
export type Problem = z.infer<typeof problemSchema>
