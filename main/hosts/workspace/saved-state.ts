import { z } from 'zod'
import { preferencesSchema } from '#contract/app'

const { theme, language, terminalRenderer } = preferencesSchema.shape

/**
 * Preferences and recent projects. An unreadable value falls back to its default without affecting
 * the others.
 */
export const savedStateSchema = z.looseObject({
  version: z.literal(1).catch(1),
  theme: theme.catch('system'),
  language: language.catch('system'),
  terminalRenderer: terminalRenderer.catch('auto'),
  recent: z.array(z.string()).catch([]),
  /** What the desktop had open last, with the project in front at the end. */
  open: z.array(z.string()).catch([]),
})
export type SavedState = z.infer<typeof savedStateSchema>

export interface StateStorage {
  read(): unknown
  write(state: SavedState): void
}
