import { z } from 'zod'
import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import type { Lines } from '#contract/delivery'
import { showView } from '../projects/navigation'
import type { ChangeRef, TaskRef } from '../projects/project'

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
export const useFilling = create(() => false)

export function setFilling(isFilling: boolean): void {
  useFilling.setState(isFilling, true)
}

interface Focus {
  task: string | null
  /** The file to start at. */
  path?: string
}

const WHOLE: Focus = { task: null }
const useFocuses = create<Record<string, Focus | undefined>>(() => ({}))
const keyOf = ({ project, change }: ChangeRef) => JSON.stringify([project, change])

export function useFocus(at: ChangeRef): Focus {
  return useFocuses((all) => all[keyOf(at)] ?? WHOLE)
}

export function setFocus(at: ChangeRef, focus: Focus): void {
  useFocuses.setState({ [keyOf(at)]: focus })
}

export function reviewTask(at: TaskRef, path?: string): void {
  setFocus(at, { task: at.task, path })
  showView(at, 'review')
}

/** A comment that is being written. It outlives its file's place on the screen, and the view. */
export interface Draft extends Lines {
  blob: string
  text: string
  /** Its form has had the keyboard once. */
  wasShown?: boolean
}

type Drafts = ReadonlyMap<string, Draft>

const NO_DRAFTS: Drafts = new Map()
const useAllDrafts = create<Record<string, Drafts | undefined>>(() => ({}))
export const workKey = (work: WorkRef) => `${keyOf(work)}${work.task ?? ''}`

export function useDraft(work: WorkRef, path: string): Draft | undefined {
  return useAllDrafts((all) => all[workKey(work)]?.get(path))
}

/** The first of these files that has words which are not saved. */
export function useUnsavedPath(work: WorkRef, files: { path: string }[]): string | undefined {
  return useAllDrafts((all) => {
    const drafts = all[workKey(work)]
    return drafts && files.find(({ path }) => drafts.get(path)?.text.trim())?.path
  })
}

export function setDraft(work: WorkRef, path: string, draft: Draft | undefined): void {
  useAllDrafts.setState((all) => {
    const drafts = new Map(all[workKey(work)] ?? NO_DRAFTS)
    if (draft) drafts.set(path, draft)
    else drafts.delete(path)
    return { [workKey(work)]: drafts }
  })
}
