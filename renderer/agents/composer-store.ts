import { z } from 'zod'
import { openDialog } from '../dialogs/dialog-store'
import { chosenIssuesSchema } from '../issues/chosen-issue'
import { createUnsavedInputStore } from '../ui/forms/unsaved-input-store'
import { entrantsSchema } from '#contract/second-opinions'

export const PLACES = ['base', 'branch', 'worktree'] as const

const optionsSchema = z.object({
  /** Which of `base`, `branch` and `worktree` counts. */
  place: z.enum(PLACES),
  base: z.string().optional(),
  branch: z.string().optional(),
  worktree: z.string().optional(),
  agent: z.string().optional(),
  profile: z.string().optional(),
  model: z.string().optional(),
  plan: z.boolean().optional(),
  sealedTests: z.boolean().optional(),
  bestOf: entrantsSchema.optional(),
  issues: chosenIssuesSchema.optional(),
  name: z.string(),
  urgent: z.boolean(),
  continueFrom: z.string().optional(),
})

/** The options sent with the prompt. The engine chooses any that are left out. */
export type SpawnOptions = z.infer<typeof optionsSchema>

const DEFAULTS: SpawnOptions = { place: 'base', name: '', urgent: false }

/** By project path. */
const chosen = createUnsavedInputStore('spawn-options', optionsSchema, sessionStorage)

export function useSpawnOptions(project: string): SpawnOptions {
  return chosen.useEntry(project) ?? DEFAULTS
}

export function chooseOptions(project: string, patch: Partial<SpawnOptions>): void {
  chosen.set(project, { ...DEFAULTS, ...chosen.get(project), ...patch })
}

/**
 * Keeps the agent, the profile and the model for the next prompt, and clears the options that applied to one
 * job.
 */
export function resetOptions(project: string): void {
  const last = chosen.get(project)
  chosen.set(project, {
    ...DEFAULTS,
    agent: last?.agent,
    profile: last?.profile,
    model: last?.model,
  })
}

export function openComposer(project: string, options: Partial<SpawnOptions> = {}): void {
  chooseOptions(project, options)
  openDialog({ kind: 'newAgent', project })
}
