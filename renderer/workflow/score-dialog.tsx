import { Check, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeScore } from '#contract/score'
import { closeDialog } from '../dialogs/dialog-store'
import { formatScore, formatMessage } from '../locales/format'
import { showDocument } from '../projects/navigation'
import type { ChangeRef } from '../projects/project'
import { Bullets } from '../scoring/bullets'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'

export function ScoreDialog({ at, score: result }: { at: ChangeRef; score: ChangeScore }) {
  const { t } = useTranslation()
  const { change, passed, score, threshold, report, tasks } = result
  const failingFirst = tasks.toSorted((a, b) => Number(a.passed) - Number(b.passed))
  const title = t(passed ? 'checklistResult.passed' : 'checklistResult.failed', { change })

  function openReport() {
    closeDialog()
    showDocument(at, report)
  }

  const actions = (
    <>
      <Button label={t('checklistResult.report')} onPress={openReport} />
      <Button label={t('written.done')} variant="primary" onPress={closeDialog} />
    </>
  )

  return (
    <Dialog title={title} actions={actions} onClose={closeDialog}>
      <p className="secondary">{t('checklistResult.about')}</p>
      {score !== null && (
        <p className="figure">
          <strong>{formatScore(score)}</strong> {t('scoring.neededAndMet', { threshold })}
        </p>
      )}
      <ul className="ruled">
        {failingFirst.map((task) => (
          <li key={task.id}>
            {task.passed ? (
              <Check className="good" role="img" aria-label={t('scoring.roundPassed')} />
            ) : (
              <X className="bad" role="img" aria-label={t('scoring.roundFailed')} />
            )}
            <code>{task.id}</code>
            {task.overridden && <span className="tag">{t('checklistResult.overridden')}</span>}
            <span className="row-end">
              {task.score === null ? t('scoring.noScore') : formatScore(task.score)}
            </span>
            <Bullets lines={task.failures.map(formatMessage)} tone="bad" />
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
