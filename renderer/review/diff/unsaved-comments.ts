import { create } from 'zustand'
import type { Lines } from '#contract/delivery'
import { workKey, type WorkRef } from '../review-store'

/**
 * A comment that is still being written. It is kept when its file scrolls away or the view changes.
 */
export interface UnsavedComment extends Lines {
  blob: string
  text: string
  /** Its form has been focused once already. */
  wasShown?: boolean
}

type UnsavedComments = ReadonlyMap<string, UnsavedComment>

const NONE: UnsavedComments = new Map()
const useUnsavedComments = create<Record<string, UnsavedComments | undefined>>(() => ({}))

export function useUnsavedComment(work: WorkRef, path: string): UnsavedComment | undefined {
  return useUnsavedComments((all) => all[workKey(work)]?.get(path))
}

/** The first of these files that has an unsaved comment. */
export function useUnsavedPath(work: WorkRef, files: { path: string }[]): string | undefined {
  return useUnsavedComments((all) => {
    const comments = all[workKey(work)]
    return comments && files.find(({ path }) => comments.get(path)?.text.trim())?.path
  })
}

export function setUnsavedComment(
  work: WorkRef,
  path: string,
  unsaved: UnsavedComment | undefined,
): void {
  useUnsavedComments.setState((all) => {
    const comments = new Map(all[workKey(work)] ?? NONE)
    if (unsaved) comments.set(path, unsaved)
    else comments.delete(path)
    return { [workKey(work)]: comments }
  })
}
