import { TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import type { ChangeRef } from '../projects/project'
import { isCompleted, isUnderWay } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { startRun } from './board-actions'
import { FailingRuns } from './failing-runs'
import './failing-base.css'

export function FailingBase({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { failingOnBase, tasks } = change
  if (failingOnBase.length === 0) return null

  const isChecking = tasks.some(({ reason }) => reason.code === 'checking_base')
  const isRunningAnyway = tasks.some(isUnderWay)
  const hasUnmergedWork = tasks.some((task) => task.worktree !== null && !isCompleted(task))
  const consequence = isRunningAnyway || hasUnmergedWork ? 'base.waived' : 'base.held'
  const blocked = isChecking ? t('blocked.checkingBase') : undefined

  return (
    <section className="failing-base" aria-label={t('base.label')}>
      <TriangleAlert />
      <p role="status">
        <strong>{t('base.title', { count: failingOnBase.length })}</strong>{' '}
        <span className="secondary">{t(consequence)}</span>
      </p>
      {!isRunningAnyway && (
        <div className="failing-base-details">
          <FailingRuns at={at} />
          <div className="run-controls">
            <Button
              label={t('base.checkAgain')}
              blocked={blocked}
              onPress={() => startRun(at, change)}
            />
            <Button
              label={t('base.runAnyway')}
              hint={t('base.runAnywayHint')}
              onPress={() => startRun(at, change, { despiteFailingChecks: true })}
            />
          </div>
        </div>
      )}
    </section>
  )
}
