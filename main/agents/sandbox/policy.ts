import { z } from 'zod'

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
      /** Its program's settings in the worktree, which would run as code outside the sandbox. */
      locked: z.array(z.string()).optional(),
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
