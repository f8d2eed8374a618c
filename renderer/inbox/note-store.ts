import { z } from 'zod'
import { createTypedStore } from '../ui/typed-store'

/** Unsent answers, by the id of their dialog. They outlast a look at the terminal, and a reload. */
export const { useStore: useNotes, set: setNote } = createTypedStore(
  'notes',
  z.string(),
  sessionStorage,
)
