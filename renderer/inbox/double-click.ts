import { create } from 'zustand'

/** The next request moves under the pointer, where a double click would allow it unread. */
const DOUBLE_CLICK_MS = 500

export const useJustAnswered = create(() => false)

export function holdNextAnswer(): void {
  useJustAnswered.setState(true, true)
  setTimeout(() => useJustAnswered.setState(false, true), DOUBLE_CLICK_MS)
}
