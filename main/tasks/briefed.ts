import { itemDigest, wordingDigest } from '../specs/plan/wording'
import type { Job } from './job'
import type { Briefed } from './state'

/** What to record when a job's agent is given its task as the plan has it now. */
export function briefedNow({ owner: { task } }: Job): Briefed {
  return { wording: wordingDigest(task), items: task.checklist.map(itemDigest) }
}

/** Whether the plan now says something that the job's agent has not been given. A prompt is never edited. */
export function isBriefOutdated({ group, id, owner, state, isTester }: Job): boolean {
  const { briefed } = state.agent
  const task = group.find(isTester ? owner.id : id)
  if (!briefed || !task || group.prompt !== null) return false
  // The gate finds an open item by itself, but a tester has no gate that reads the boxes.
  const items = task.checklist.filter(({ checked, skipped }) => !skipped && (checked || isTester))
  const known = new Set(briefed.items)
  return (
    wordingDigest(task) !== briefed.wording || items.some((item) => !known.has(itemDigest(item)))
  )
}
