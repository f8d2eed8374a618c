import { Check, CircleAlert, CircleDashed, Minus, UserCheck, X } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Proof } from '#contract/evidence'
import type { TaskView } from '#contract/task'
import { formatMessage } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { CheckRunRow } from '../scoring/checks/check-run-row'
import { Fold } from '../ui/fold'
import { WithCode } from '../ui/with-code'
import { DoubtCard } from './doubt-card'
import { hasFailedRun, isSuperseded } from './outcomes'

const icons = {
  passed: Check,
  failed: X,
  in_doubt: CircleAlert,
  approved: UserCheck,
  unproved: CircleDashed,
  not_applicable: Minus,
}

interface Props {
  at: TaskRef
  task: TaskView
  proof: Proof
}

export function ProofRow({ at, task, proof }: Props) {
  const { t } = useTranslation()
  const { name, outcome, text, doubts } = proof
  const Icon = icons[outcome]

  return (
    <li data-outcome={outcome} aria-label={t(`verdict.proof.${name}`)}>
      <Icon />
      <p className="proof-name">
        {t(`verdict.proof.${name}`)}
        <span className="row-end">{t(`verdict.proofOutcome.${outcome}`)}</span>
      </p>
      {doubts.length === 0 && (
        <p className="proof-text">
          <WithCode text={formatMessage(text)} />
        </p>
      )}
      {doubts.map((doubt) => (
        <DoubtCard key={doubt.id} at={at} task={task} doubt={doubt} />
      ))}
      <ProofRuns at={at} task={task} proof={proof} />
    </li>
  )
}

function ProofRuns({ at, task, proof }: Props) {
  const { t } = useTranslation()
  // The checks' runs belong to the round, where a rerun is added to them.
  const areChecks = proof.name === 'checks'
  const runs = areChecks ? (task.rounds.at(-1)?.checks ?? []) : proof.runs
  if (runs.length === 0) return null

  return (
    <Fold
      label={t('verdict.runs', { count: runs.length })}
      isOpen={areChecks && (proof.outcome === 'failed' || hasFailedRun(runs))}
    >
      {proof.name === 'new_tests' && <p className="proof-text">{t('verdict.onBrokenCode')}</p>}
      {runs.map((run) => (
        <CheckRunRow
          key={run.id}
          at={at}
          run={run}
          isSuperseded={areChecks && isSuperseded(run, runs)}
          canRerun={areChecks}
        />
      ))}
    </Fold>
  )
}
