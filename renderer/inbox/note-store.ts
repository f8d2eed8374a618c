import { create } from 'zustand'

/**
 * Unsent answers, by the id of their dialog. They are kept while the user looks at the terminal.
 */
export const useNotes = create<Record<string, string | undefined>>(() => ({}))

export function setNote(id: string, text: string): void {
  useNotes.setState({ [id]: text })
}
