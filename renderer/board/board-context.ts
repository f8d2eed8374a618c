import { createContext, use } from 'react'
import type { ChangeRef } from '../projects/project'
import type { Wave } from './waves'

/** What a card's open menu needs to know of the whole board. */
export interface BoardState {
  at: ChangeRef
  waves: Wave[]
}

export const BoardContext = createContext<BoardState | null>(null)

export function useBoard(): BoardState {
  const board = use(BoardContext)
  if (!board) throw new Error('useBoard was called outside a Board')
  return board
}

/** The ids on the critical path. It has its own context, since it changes far less often than the board. */
export const CriticalPathContext = createContext<ReadonlySet<string>>(new Set())

/** The element that scrolls, on a board so large that only the cards in view are drawn. */
export const ScrollerContext = createContext<HTMLElement | null>(null)

/** True only while a large, virtualized board scrolls. */
export const IsScrollingContext = createContext(false)
