import { createContext } from 'react'
import type { Problem } from '#contract/problem'

/** What the window offers in place of a remedy that is written for the command line. */
export interface WayOut {
  remedy?: string
  button?: { label: string; blocked?: string | undefined; onPress: () => void }
}

export const WayOutContext = createContext<(problem: Problem) => WayOut | undefined>(
  () => undefined,
)
