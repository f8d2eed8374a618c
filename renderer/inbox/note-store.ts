import { z } from 'zod'
import { createUnsavedInputStore } from '../ui/forms/unsaved-input-store'

/** Unsent answers, by the id of their dialog. They outlast a look at the terminal, and a reload. */
export const { useStore: useNotes, set: setNote } = createUnsavedInputStore(
  'notes',
  z.string(),
  sessionStorage,
)
