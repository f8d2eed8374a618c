import { z } from 'zod'
import { create } from 'zustand'
import { createJSONStorage, persist } from 'zustand/middleware'
import { layoutStorage } from '../ui/layout-storage'
import { useApp } from './app-store'
import type { Project } from './project'
import { getProject } from './project-store'
import { resolveSelection, selectionSchema, type Selected, type Selection } from './selection'

const stateSchema = z.record(z.string(), selectionSchema)

/** By project path. It is kept, so that a reload or a restart comes back to the same place. */
const useSelections = create<z.infer<typeof stateSchema>>()(
  persist(() => ({}), {
    name: 'selection',
    version: 1,
    storage: createJSONStorage(() => layoutStorage),
    merge: (stored, current) => stateSchema.safeParse(stored).data ?? current,
  }),
)

export function select(project: string, patch: Selection): void {
  useSelections.setState((all) => ({ [project]: { ...all[project], ...patch } }))
}

export function useSelected(project: Project): Selected {
  const selection = useSelections((all) => all[project.view.path])
  return resolveSelection(project, selection)
}

function getSelected(project: Project): Selected {
  return resolveSelection(project, useSelections.getState()[project.view.path])
}

/** What is selected in the project in front; null on the welcome screen. */
export function getSelectedInFront(): Selected | null {
  const path = useApp.getState().view?.active
  const project = path ? getProject(path) : undefined
  return project ? getSelected(project) : null
}

export function onSelectionChange(listener: () => void): void {
  useSelections.subscribe(listener)
}
