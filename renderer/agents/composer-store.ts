import { create } from 'zustand'
import { openDialog } from '../dialogs/dialog-store'

export const PLACES = ['base', 'branch', 'worktree'] as const

/** The options sent with the prompt. The engine chooses any that are left out. */
export interface SpawnOptions {
  /** Which of `base`, `branch` and `worktree` counts. */
  place: (typeof PLACES)[number]
  base?: string
  branch?: string
  worktree?: string
  agent?: string
  profile?: string
  name: string
  urgent: boolean
  continueFrom?: string
}

const DEFAULTS: SpawnOptions = { place: 'base', name: '', urgent: false }

/** By project path. */
const useOptions = create<Record<string, SpawnOptions | undefined>>(() => ({}))

export function useSpawnOptions(project: string): SpawnOptions {
  return useOptions((all) => all[project]) ?? DEFAULTS
}

export function chooseOptions(project: string, patch: Partial<SpawnOptions>): void {
  useOptions.setState((all) => ({ [project]: { ...DEFAULTS, ...all[project], ...patch } }))
}

/**
 * Keeps the agent and the profile for the next prompt, and clears the options that applied to one
 * job.
 */
export function resetOptions(project: string): void {
  useOptions.setState(({ [project]: last }) => ({
    [project]: { ...DEFAULTS, agent: last?.agent, profile: last?.profile },
  }))
}

export function openComposer(project: string, options: Partial<SpawnOptions> = {}): void {
  chooseOptions(project, options)
  openDialog({ kind: 'newAgent', project })
}
