import { oneLine } from '../system/text'
import type { JobGroup } from '../tasks/job'

const TITLE_LENGTH = 70

/** How the command line is told of it. */
export function targetOf(change: JobGroup): string {
  return change.branchOwner?.id ?? change.name
}

/** One line for a commit or a pull request: how the headline begins, or the change's name in words. */
export function titleOf(change: Pick<JobGroup, 'name' | 'headline'>): string {
  const firstLine = change.headline?.split('\n').find((line) => line.trim() !== '')
  const words = change.name.replace(/[-_]+/g, ' ')
  return oneLine(firstLine ?? words.charAt(0).toUpperCase() + words.slice(1), TITLE_LENGTH)
}

/** What comes after delivered work may undo it, so it must not go by the same name. */
export function followUpName(name: string): string {
  return `Follow up on "${name}"`
}
