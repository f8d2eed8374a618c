import { z } from 'zod'
import { settingValueSchema } from '#contract/requests/settings'
import { createUnsavedInputStore, keyOf } from '../ui/forms/unsaved-input-store'

const typedSchema = z.object({
  text: z.string(),
  /** The value that the field showed when the typing began. */
  was: settingValueSchema.nullable(),
})

/** What is typed in a setting's field and not yet saved, by `fieldKey`. */
export const typedValues = createUnsavedInputStore('typed-settings', typedSchema, sessionStorage)

/** The entries that were added to a collection and may have no value yet, by `fieldKey`. */
export const addedNames = createUnsavedInputStore(
  'added-settings',
  z.array(z.string()),
  sessionStorage,
)

export function fieldKey(project: string, key: string): string {
  return keyOf(project, key)
}
