import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { proofNameSchema } from '#contract/evidence'
import type { ChangeView } from '#contract/project'
import type { TaskView } from '#contract/task'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import { closeDialog } from '../dialogs/dialog-store'
import { totalUsage } from '../fleet/usage'
import { formatCost, formatDuration, formatMessage, formatReason } from '../locales/format'
import { showTask } from '../projects/navigation'
import type { TaskRef } from '../projects/project'
import { reviewTask } from '../review/review-store'
import { DiffSize } from '../tasks/diff-size'
import { TaskIcon } from '../tasks/state-icon'
import { Button } from '../ui/button'
import { Dialog } from '../ui/dialog'
import { FormProblems } from '../ui/problem-list'
import { useSubmission } from '../ui/forms/use-submission'
import { WithCode } from '../ui/with-code'
import { agentAndModel, candidateName, candidatesOf, type Candidate } from './candidates'
import { CrossTestRows, Disagreements } from './cross-tests'
import './second-opinions.css'

interface Props {
  at: TaskRef
  task: TaskView
  change: ChangeView
}

/** The candidates side by side. */
export function ComparisonDialog({ at, task, change }: Props) {
  const { t } = useTranslation()
  const { problems, isPending, submit } = useSubmission()
  const candidates = candidatesOf(task, change)
  const { comparison, canPick = false } = task.contest ?? {}
  const proofOf = ({ view }: Candidate, name: string) =>
    view.verdict?.proofs.find((proof) => proof.name === name)
  const proofs = proofNameSchema.options.filter((name) =>
    candidates.some((candidate) => proofOf(candidate, name)),
  )

  async function pick(candidate: number) {
    if (!(await withConsent(at, () => request('contest.pick', { ...at, candidate })))) return
    closeDialog()
    showTask(at)
  }
  function whyNotPick({ view }: Candidate) {
    if (view.reason.code === 'picked') return t('contest.isPicked')
    if (isPending) return t('blocked.inProgress')
    return canPick ? undefined : t('handOver.isMerged')
  }
  function showDiff({ view }: Candidate) {
    closeDialog()
    reviewTask(view.reason.code === 'picked' ? at : { ...at, task: view.id })
  }
  const row = (label: string, cell: (candidate: Candidate) => ReactNode) => (
    <tr key={label}>
      <th scope="row">{label}</th>
      {candidates.map((candidate) => (
        <td key={candidate.number}>{cell(candidate)}</td>
      ))}
    </tr>
  )

  return (
    <Dialog
      title={t('contest.title', { task: task.id })}
      size="full"
      actions={<Button label={t('common.close')} onPress={closeDialog} />}
      onClose={closeDialog}
    >
      <p role="status">{comparison ? formatMessage(comparison.why) : t('contest.notCompared')}</p>
      <FormProblems problems={problems} />
      <div className="comparison" tabIndex={0} role="region" aria-label={t('contest.candidates')}>
        <table>
          <thead>
            <tr>
              <td />
              {candidates.map((candidate) => {
                const { number } = candidate
                const isRecommended = comparison?.recommended === number
                return (
                  <th key={number} scope="col">
                    <span className="candidate-name">
                      {candidateName(candidate)}
                      {isRecommended && <span className="tag">{t('contest.recommended')}</span>}
                    </span>
                    <span className="secondary">{agentAndModel(candidate)}</span>
                    <Button
                      label={t('contest.pick', { number })}
                      variant={isRecommended && canPick ? 'primary' : 'plain'}
                      hint={t('contest.pickHint')}
                      blocked={whyNotPick(candidate)}
                      onPress={() => submit(() => pick(number))}
                    />
                  </th>
                )
              })}
            </tr>
          </thead>
          <tbody>
            {row(t('contest.state'), ({ view }) => (
              <span className="state-label">
                <TaskIcon task={view} />
                <span className="two-lines">
                  <WithCode text={formatReason(view.reason)} />
                </span>
              </span>
            ))}
            {proofs.map((name) =>
              row(t(`verdict.proof.${name}`), (candidate) => {
                const proof = proofOf(candidate, name)
                return (
                  proof && (
                    <span data-outcome={proof.outcome} title={formatMessage(proof.text)}>
                      {t(`verdict.proofOutcome.${proof.outcome}`)}
                    </span>
                  )
                )
              }),
            )}
            {row(t('scoring.diff'), (candidate) => {
              const { diff, isRemoved } = candidate.view
              return (
                diff && (
                  <span className="candidate-name">
                    <DiffSize diff={diff} />
                    <Button
                      label={t('contest.showDiff')}
                      blocked={isRemoved ? t('trash.isRemoved') : undefined}
                      onPress={() => showDiff(candidate)}
                    />
                  </span>
                )
              )
            })}
            {row(t('contest.cost'), ({ view }) => {
              const { costUsd } = totalUsage([view])
              return costUsd > 0 ? formatCost(costUsd) : t('contest.noCost')
            })}
            {row(t('contest.time'), ({ workedMs }) => workedMs > 0 && formatDuration(workedMs))}
          </tbody>
          {comparison && <CrossTestRows comparison={comparison} candidates={candidates} />}
        </table>
      </div>
      {comparison && <Disagreements comparison={comparison} />}
    </Dialog>
  )
}
