import { z } from 'zod'
import type { TerminalView } from '#contract/project'
import type { Selected } from '../projects/selection'

/** An id lasts only as long as the engine. The rest says how to bring the tab back. */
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
  /** The side that has the keys, and shows the tab that is chosen next. */
  front: z.enum(['left', 'right']),
})
export type Split = z.infer<typeof splitSchema>

export const opposite = { left: 'right', right: 'left' } as const

/** The split as it shows now, with the selected tab in front. None while its other tab is not on offer. */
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
