import { create } from 'zustand'

/** What is typed in answer to a dialog, by its id. It outlasts a look at the terminal. */
export const useNotes = create<Record<string, string | undefined>>(() => ({}))

export function setNote(id: string, text: string): void {
  useNotes.setState({ [id]: text })
}
