import { t } from 'i18next'
import { stalledTasks, type ChangeView } from '#contract/project'

export function describeStall(change: ChangeView): string | undefined {
  const ready = stalledTasks(change)
  if (!ready[0]) return undefined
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
