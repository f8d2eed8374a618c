import { z } from 'zod'
import { linesSchema } from '#contract/delivery'
import { createUnsavedInputStore, keyOf } from '../../ui/forms/unsaved-input-store'
import { workKey, type WorkRef } from '../review-store'

const unsavedSchema = linesSchema.extend({
  blob: z.string(),
  text: z.string(),
  /** Its form has been focused once already. */
  wasShown: z.boolean().optional(),
})

/** A comment that is still being written. It outlasts scrolling, a switch of view and a reload. */
export type UnsavedComment = z.infer<typeof unsavedSchema>

const comments = createUnsavedInputStore('unsaved-comments', unsavedSchema)

/** New words for comments that are saved already. */
export const rewordings = createUnsavedInputStore('reworded-comments', z.string())

export function useUnsavedComment(work: WorkRef, path: string): UnsavedComment | undefined {
  return comments.useEntry(keyOf(workKey(work), path))
}

/** The first of these files that has an unsaved comment. */
export function useUnsavedPath(work: WorkRef, files: { path: string }[]): string | undefined {
  return comments.useStore(
    (all) => files.find(({ path }) => all[keyOf(workKey(work), path)]?.text.trim())?.path,
  )
}

export function setUnsavedComment(
  work: WorkRef,
  path: string,
  unsaved: UnsavedComment | undefined,
): void {
  comments.set(keyOf(workKey(work), path), unsaved)
}
