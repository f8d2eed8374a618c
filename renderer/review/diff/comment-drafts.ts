import { create } from 'zustand'
import type { Lines } from '#contract/delivery'
import { workKey, type WorkRef } from '../review-store'

/**
 * A comment that is still being written. It is kept when its file scrolls away or the view changes.
 */
export interface Draft extends Lines {
  blob: string
  text: string
  /** Its form has been focused once already. */
  wasShown?: boolean
}

type Drafts = ReadonlyMap<string, Draft>

const NO_DRAFTS: Drafts = new Map()
const useAllDrafts = create<Record<string, Drafts | undefined>>(() => ({}))

export function useDraft(work: WorkRef, path: string): Draft | undefined {
  return useAllDrafts((all) => all[workKey(work)]?.get(path))
}

/** The first of these files that has an unsaved comment. */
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
