import { create } from 'zustand'
import type { AppView } from '#contract/app'
import type { Problem } from '#contract/problem'

interface AppState {
  /** Null until the host has answered. */
  view: AppView | null
  /** Why the host did not answer. */
  problems: Problem[]
}

export const useApp = create<AppState>(() => ({ view: null, problems: [] }))

/** Its folder's name, with a parent's where another project has the same. */
export function projectName(path: string): string {
  return useApp.getState().view?.open.find((project) => project.path === path)?.name ?? path
}
