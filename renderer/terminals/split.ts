import { z } from 'zod'
import type { TerminalView } from '#contract/project'
import type { Selected } from '../projects/selection'

/**
 * A terminal's id is lost when the engine restarts. The other fields are used to restore the tab.
 */
const tabSchema = z.object({
  id: z.string(),
  kind: z.string(),
  change: z.string().nullable(),
  task: z.string().nullable(),
})
export type SplitTab = z.infer<typeof tabSchema>

export const splitSchema = z.object({
  left: tabSchema,
  right: tabSchema,
  /** The side that has the focus, and that shows the next tab to be selected. */
  front: z.enum(['left', 'right']),
})
export type Split = z.infer<typeof splitSchema>

export const opposite = { left: 'right', right: 'left' } as const

/**
 * Resolves a saved split, with the selected tab focused. Undefined while its other tab does not
 * exist.
 */
export function resolveSplit(
  split: Split | undefined,
  { terminals, terminal }: Pick<Selected, 'terminals' | 'terminal'>,
): Split | undefined {
  if (!split || !terminal) return undefined
  const back = opposite[split.front]
  const front = split[back].id === terminal.id ? back : split.front
  const other = terminals.find(({ id }) => id === split[opposite[front]].id)
  if (!other) return undefined
  return front === 'left' ? splitOf(terminal, other, front) : splitOf(other, terminal, front)
}

export function splitOf(left: TerminalView, right: TerminalView, front: Split['front']): Split {
  return splitSchema.parse({ left, right, front })
}
