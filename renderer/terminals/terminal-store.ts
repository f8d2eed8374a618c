import { create } from 'zustand'

/** The state of the pane. Output never comes here: it goes straight to the xterm. */
interface PaneState {
  isMaximized: boolean
  /** Zero while the search bar is closed; each request to search raises it, to refocus the bar. */
  searchRequests: number
  /** The terminal that should take the keyboard as soon as it is shown. */
  wantsFocus: string | null
}

export const useTerminalPane = create<PaneState>(() => ({
  isMaximized: false,
  searchRequests: 0,
  wantsFocus: null,
}))

export function setMaximized(isMaximized: boolean): void {
  useTerminalPane.setState({ isMaximized })
}

/** The terminal keeps the keyboard, or gets it. */
export function toggleMaximized(terminal: string | null): void {
  useTerminalPane.setState(({ isMaximized }) => ({
    isMaximized: !isMaximized,
    wantsFocus: terminal,
  }))
}

export function setSearching(isSearching: boolean): void {
  useTerminalPane.setState(({ searchRequests }) => ({
    searchRequests: isSearching ? searchRequests + 1 : 0,
  }))
}

export function focusTerminal(terminal: string | null): void {
  useTerminalPane.setState({ wantsFocus: terminal })
}

export function isTypingInTerminal(): boolean {
  return document.activeElement?.matches('.terminal-view *') ?? false
}
