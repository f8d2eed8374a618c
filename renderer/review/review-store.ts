import { z } from 'zod'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { showView } from '../projects/navigation'
import type { ChangeRef, TaskRef } from '../projects/project'
import { createUnsavedInputStore } from '../ui/forms/unsaved-input-store'

/** One task's work, or with no task the whole change's. */
export interface WorkRef extends ChangeRef {
  task: string | null
}

const layoutSchema = z.object({ layout: z.enum(['unified', 'split']) })
export type Layout = z.infer<typeof layoutSchema>['layout']

export const useLayout = create<{ layout: Layout }>()(
  persist((): { layout: Layout } => ({ layout: 'unified' }), {
    name: 'diff-layout',
    merge: (stored, current) => layoutSchema.safeParse(stored).data ?? current,
  }),
)

/** Whether the diff fills the window. */
export const useIsDiffMaximized = create(() => false)

export function setDiffMaximized(isMaximized: boolean): void {
  useIsDiffMaximized.setState(isMaximized, true)
}

const focusSchema = z.object({
  task: z.string().nullable(),
  /** The file to start at. */
  path: z.string().optional(),
})
type Focus = z.infer<typeof focusSchema>

const WHOLE: Focus = { task: null }
/** A reload comes back to the same diff, where a comment may be half written. */
const focuses = createUnsavedInputStore('review-focus', focusSchema, sessionStorage)
const keyOf = ({ project, change }: ChangeRef) => JSON.stringify([project, change])
export const workKey = (work: WorkRef) => `${keyOf(work)}${work.task ?? ''}`

export function useFocus(at: ChangeRef): Focus {
  return focuses.useEntry(keyOf(at)) ?? WHOLE
}

export function setFocus(at: ChangeRef, focus: Focus): void {
  focuses.set(keyOf(at), focus)
}

export function reviewTask(at: TaskRef, path?: string): void {
  setFocus(at, { task: at.task, path })
  showView(at, 'review')
}
