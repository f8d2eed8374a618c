import { t } from 'i18next'
import type { ChangeView } from '#contract/project'

/**
 * Says which tasks of a begun plan could start but have no run, as after the task that blocked them was fixed.
 * A stopped task or a failing base already explains why the plan stands still.
 */
export function describeStall({
  run,
  tasks,
  spawned,
  failingOnBase,
}: ChangeView): string | undefined {
  const isExplained =
    failingOnBase.length > 0 || tasks.some(({ reason }) => reason.code === 'stopped')
  if (spawned || run !== 'idle' || isExplained) return undefined
  const ready = tasks.filter(({ reason }) => reason.code === 'ready')
  if (!ready[0] || tasks.every(({ since }) => since === null)) return undefined
  return ready.length === 1
    ? t('run.stalledOne', { task: ready[0].id })
    : t('run.stalledMany', { number: ready.length })
}

/** Says which tasks seem to wait their turn, although the run under way will end without them. */
export function describeLeftOut({ run, tasks }: ChangeView): string | undefined {
  const waiting = tasks.filter(
    ({ isOutsideRun, reason }) =>
      isOutsideRun && ['waits_for_task', 'waits_for_wave'].includes(reason.code),
  )
  if (run !== 'running' || !waiting[0]) return undefined
  return waiting.length === 1
    ? t('run.leftOutOne', { task: waiting[0].id })
    : t('run.leftOutMany', { number: waiting.length })
}
