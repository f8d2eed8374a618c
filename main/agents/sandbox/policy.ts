import { z } from 'zod'

/** How the boundary differs for one agent's program. */
const openingsSchema = z
  .object({
    /** Its settings, which would run as code outside the sandbox. */
    locked: z.array(z.string()),
    writable: z.array(z.string()),
    /** Shown although they lie in a hidden folder. */
    readable: z.array(z.string()),
    hosts: z.array(z.string()),
    /** Set inside the sandbox only, since the boundary is drawn from the user's own values. */
    variables: z.record(z.string(), z.string()),
  })
  .partial()
export type Openings = z.infer<typeof openingsSchema>

/** All that the boundary around a worktree depends on. A command that starts in the sandbox reads it from a file. */
export const policySchema = z.object({
  /** The user's checkout. */
  root: z.string(),
  /** The project's folder of Wavedeck's state. */
  store: z.string(),
  programs: z.object({ bwrapPath: z.string().optional(), socatPath: z.string().optional() }),
  registries: z.array(z.string()),
  /** What the user has allowed beyond that. */
  rules: z.array(z.string()),
  /** Set for an agent. Checks, set-up and Git hooks work in whichever worktree they start in. */
  agent: z
    .object({
      worktree: z.string(),
      stateFolder: z.string(),
      /** The branch that it may commit to. */
      branch: z.string().optional(),
      ...openingsSchema.shape,
      /** Further paths that can be neither read nor written. */
      unreadable: z.array(z.string()).optional(),
      /** Where to ask for another host. */
      endpoint: z.object({ url: z.string(), token: z.string() }).optional(),
    })
    .optional(),
})
export type Policy = z.infer<typeof policySchema>

export const hostRequestSchema = z.object({ host: z.string().max(300) })
export const hostAnswerSchema = z.object({ isAllowed: z.boolean() })
