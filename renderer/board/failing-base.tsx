import { TriangleAlert } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeView } from '#contract/project'
import { request } from '../bridge/client'
import type { ChangeRef } from '../projects/project'
import { isCompleted, isUnderWay } from '../tasks/task-rules'
import { Button } from '../ui/button'
import { attempt } from '../ui/notice-store'
import { startRun } from './board-actions'
import { FailingRuns } from './failing-runs'
import './failing-base.css'

export function FailingBase({ at, change }: { at: ChangeRef; change: ChangeView }) {
  const { t } = useTranslation()
  const { failingOnBase, testsFailingOnBase: tests, tasks } = change
  if (failingOnBase.length === 0) return null

  const isChecking = tasks.some(({ reason }) => reason.code === 'checking_base')
  const isRunningAnyway = tasks.some(isUnderWay)
  const hasUnmergedWork = tasks.some((task) => task.worktree !== null && !isCompleted(task))
  const consequence = isRunningAnyway || hasUnmergedWork ? 'base.waived' : 'base.held'
  const blocked = isChecking ? t('blocked.checkingBase') : undefined

  const acceptFailures = () =>
    attempt(async () => {
      await request('checks.acceptFailures', { project: at.project, tests })
      startRun(at, change)
    })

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
          {tests.length > 0 && (
            <ul className="failing-base-tests" aria-label={t('base.tests')}>
              {tests.map((name) => (
                <li key={name}>{name}</li>
              ))}
            </ul>
          )}
          <div className="run-controls">
            <Button
              label={t('base.checkAgain')}
              blocked={blocked}
              onPress={() => startRun(at, change)}
            />
            {tests.length > 0 && (
              <Button
                label={t('base.accept', { count: tests.length })}
                hint={t('base.acceptHint')}
                onPress={acceptFailures}
              />
            )}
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
