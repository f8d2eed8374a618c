import { t } from 'i18next'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import { problemsOf } from '../bridge/request-error'
import { withConsent } from '../consent/consent-flow'
import type { ChangeRef, TaskRef } from '../projects/project'
import { attempt, dismissNotice, notify } from '../ui/notice-store'
import { followCard } from './card-focus'
import type { Place } from './waves'

export function moveTask(at: TaskRef, place: Place): void {
  attempt(async () => {
    followCard({ task: at.task, wave: place.wave })
    try {
      await request('plan.move', { ...at, ...place })
    } catch (error) {
      followCard(null)
      throw error
    }
  })
}

export function explainPinned(task: string): void {
  const message = t('blocked.cannotMove', { task })
  notify([{ code: 'refused', message, remedy: t('blocked.cannotMoveRemedy') }])
}

export function undoEdit(at: ChangeRef): void {
  stepThroughEdits(at, 'undo')
}

export function redoEdit(at: ChangeRef): void {
  stepThroughEdits(at, 'redo')
}

function stepThroughEdits(at: ChangeRef, step: 'undo' | 'redo'): void {
  const skip = {
    label: t(`board.skip.${step}`),
    onPress: () => attempt(() => request('plan.skip', { ...at, step })),
  }
  dismissNotice()
  request(`plan.${step}`, at).catch((error: unknown) => {
    const problems = problemsOf(error)
    notify(problems, problems[0]?.code === 'refused' ? skip : undefined)
  })
}

export function startRun(
  at: ChangeRef,
  change: ChangeView,
  { despiteFailingChecks = false } = {},
): void {
  // Resuming a run must not widen it to the tasks that failed, were stopped, or were never asked for.
  const resumes = change.run === 'paused' && !despiteFailingChecks
  const ask = () =>
    resumes ? request('run.resume', at) : request('run.start', { ...at, despiteFailingChecks })
  attempt(() => withConsent(at, ask))
}

export function pauseRun(at: ChangeRef): void {
  attempt(() => request('run.pause', at))
}

export function stopRun(at: ChangeRef): void {
  attempt(() => request('run.stop', at))
}
