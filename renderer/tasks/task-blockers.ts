import { t } from 'i18next'
import type { Obstacle, TaskAction, TaskView } from '#contract/task'

const TEXTS = {
  underWay: 'blocked.underWay',
  notUnderWay: 'blocked.notUnderWay',
  busy: 'blocked.busy',
  stopFirst: 'blocked.stopFirst',
  alreadyPaused: 'blocked.alreadyPaused',
  notQueued: 'agents.notQueued',
  completed: 'blocked.completed',
  merged: 'handOver.isMerged',
  noWork: 'blocked.noWork',
  noDoubt: 'blocked.noDoubt',
  inTrash: 'trash.isRemoved',
  guest: 'trash.isGuest',
  contested: 'contest.isOpen',
  notForSide: 'contest.notForSide',
} as const satisfies Record<Obstacle, string>

/** Why the engine does not offer an action now, or undefined if it does. */
export function whyNot(action: TaskAction, task: TaskView): string | undefined {
  const obstacle = task.actions[action]
  return obstacle === true ? undefined : t(TEXTS[obstacle])
}
