import { useEffect } from 'react'
import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { request } from '../bridge/client'
import { getProject } from '../projects/project-store'
import type { Selected } from '../projects/selection'
import { select } from '../projects/selection-store'
import { layoutStorage } from '../ui/layout-storage'
import { resolveSplit, splitSchema, type Split, type SplitTab } from './split'

const stateSchema = z.record(z.string(), splitSchema.optional())

/** By project path. */
const useSplits = create<z.infer<typeof stateSchema>>()(
  persist(() => ({}), {
    name: 'splits',
    version: 1,
    storage: createJSONStorage(() => layoutStorage),
    merge: (stored, current) => stateSchema.safeParse(stored).data ?? current,
  }),
)

export function setSplit(project: string, split: Split | undefined): void {
  useSplits.setState({ [project]: split })
}

export function getSplit(selected: Selected): Split | undefined {
  return resolveSplit(useSplits.getState()[selected.project.view.path], selected)
}

export function isInSplit(project: string, terminal: string): boolean {
  const split = useSplits.getState()[project]
  return split?.left.id === terminal || split?.right.id === terminal
}

/** The split on show. The next choice of a tab starts from it. */
export function useSplit(selected: Selected): Split | undefined {
  const { path } = selected.project.view
  const kept = useSplits((all) => all[path])
  const shown = resolveSplit(kept, selected)
  useEffect(() => {
    if (shown && JSON.stringify(shown) !== JSON.stringify(kept)) setSplit(path, shown)
  })
  return shown
}

const restored = new Set<string>()

/** Tabs end with their engine. A task's comes back with its output, and a shell starts afresh. */
export function useRestoredSplit(project: string): void {
  useEffect(() => {
    if (restored.has(project)) return
    restored.add(project)
    restoreSplit(project).catch(() => setSplit(project, undefined))
  }, [project])
}

async function restoreSplit(project: string): Promise<void> {
  const kept = useSplits.getState()[project]
  if (!kept) return
  const left = await reopen(project, kept.left)
  const right = await reopen(project, kept.right)
  if (left === kept.left && right === kept.right) return

  const split = left && right && { ...kept, left, right }
  setSplit(project, split)
  if (split) select(project, { terminal: split[split.front].id })
}

async function reopen(project: string, tab: SplitTab): Promise<SplitTab | undefined> {
  if (getProject(project)?.view.terminals.some(({ id }) => id === tab.id)) return tab
  const { kind, change, task } = tab
  const at = change !== null && task !== null ? { change, task } : null
  if (kind === 'shell')
    return { ...tab, id: (await request('shell.open', { project, at })).terminal }
  if (kind === 'agent' && at)
    return { ...tab, id: (await request('task.terminal', { project, ...at })).terminal }
  return undefined
}
