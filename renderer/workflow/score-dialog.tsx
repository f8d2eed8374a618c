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
import { OutcomeLabel } from '../verdict/outcome-label'
import { fellShort } from '../verdict/outcomes'

export function ScoringDialog({ at: { change } }: { at: ChangeRef }) {
  const { t } = useTranslation()
  const close = <Button label={t('common.close')} onPress={closeDialog} />
  return (
    <Dialog title={t('checklistResult.scoring', { change })} actions={close} onClose={closeDialog}>
      <p className="secondary" role="status">
        {t('verdict.checking')}
      </p>
    </Dialog>
  )
}

export function ScoreDialog({ at, score: result }: { at: ChangeRef; score: ChangeScore }) {
  const { t } = useTranslation()
  const { change, passed, score, threshold, report, tasks, failures } = result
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
      {failures.length > 0 && (
        <section aria-label={t('checklistResult.onBranch')}>
          <h3 className="section-title">{t('checklistResult.onBranch')}</h3>
          <Bullets lines={failures.map(formatMessage)} tone="bad" />
        </section>
      )}
      <ul className="ruled">
        {failingFirst.map((task) => (
          <TaskResult key={task.id} task={task} />
        ))}
      </ul>
      {score !== null && (
        <p className="secondary">
          {t('checklistResult.score', { score: formatScore(score), threshold })}{' '}
          {t('scoring.aboutScore')}
        </p>
      )}
    </Dialog>
  )
}

function TaskResult({ task }: { task: ChangeScore['tasks'][number] }) {
  const { t } = useTranslation()
  const { id, passed, verdict, overridden, score, failures } = task
  // A failure explains itself, and a score beside it would read as a pass.
  const showsScore = score !== null && failures.length === 0 && !fellShort(verdict ?? undefined)

  return (
    <li>
      {passed ? (
        <Check
          className={verdict === 'proved' ? 'good' : 'secondary'}
          role="img"
          aria-label={t('scoring.roundPassed')}
        />
      ) : (
        <X className="bad" role="img" aria-label={t('scoring.roundFailed')} />
      )}
      <code>{id}</code>
      {verdict && (
        <OutcomeLabel outcome={verdict === 'proved' && task.hasGap ? 'partly_proved' : verdict} />
      )}
      {overridden && <span className="tag">{t('checklistResult.overridden')}</span>}
      {showsScore && (
        <span className="row-end">{t('scoring.roundScore', { score: formatScore(score) })}</span>
      )}
      <Bullets lines={failures.map(formatMessage)} tone="bad" />
    </li>
  )
}
