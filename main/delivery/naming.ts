import type { ChangeState } from '../apply/change-state'
import { oneLine } from '../system/text'

const TITLE_LENGTH = 70

/** How the command line is told of it. */
export function targetOf(change: ChangeState): string {
  return change.spawned?.id ?? change.name
}

/** One line for a commit or a pull request: how the prompt begins, or the change's name in words. */
export function titleOf(change: ChangeState): string {
  const firstLine = change.spawned?.prompt.split('\n').find((line) => line.trim() !== '')
  const words = change.name.replace(/[-_]+/g, ' ')
  return oneLine(firstLine ?? words.charAt(0).toUpperCase() + words.slice(1), TITLE_LENGTH)
}
