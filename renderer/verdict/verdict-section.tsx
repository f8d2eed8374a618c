import { useTranslation } from 'react-i18next'
import type { Proof } from '#contract/evidence'
import type { TaskView } from '#contract/task'
import { formatMessage } from '../locales/format'
import type { TaskRef } from '../projects/project'
import { Section } from '../scoring/section'
import { ReviewHeadline } from '../supervisor/review-entry'
import { WithCode } from '../ui/with-code'
import { VerdictLabel } from './outcome-label'
import { doubtsOf } from './outcomes'
import { ProofRow } from './proof-row'

const isObstacle = ({ outcome }: Proof) => outcome === 'failed' || outcome === 'in_doubt'
const obstaclesFirst = (a: Proof, b: Proof) => Number(isObstacle(b)) - Number(isObstacle(a))

/** What was proved of a task's work and what was not, proof by proof. */
export function VerdictSection({ at, task }: { at: TaskRef; task: TaskView }) {
  const { t } = useTranslation()
  const { verdict, rounds, supervisor } = task
  const title = t('verdict.title')
  if (!verdict) {
    return (
      <Section title={title}>
        <p className="secondary">{t('verdict.none')}</p>
      </Section>
    )
  }

  // The sentence would only repeat the doubts that follow it.
  const openDoubts = doubtsOf(task).filter(({ approval }) => !approval)
  const isUndecided = verdict.outcome === 'in_doubt' && openDoubts.length > 0
  const sentence = isUndecided
    ? t('doubts.open', { count: openDoubts.length })
    : formatMessage(verdict.text)

  return (
    <Section title={title} aside={<VerdictLabel verdict={verdict} />}>
      <p className="verdict-text">
        <WithCode text={sentence} />
      </p>
      {verdict.proofs.length > 0 && (
        <ul className="proofs" aria-label={t('verdict.proofs')}>
          {verdict.proofs.toSorted(obstaclesFirst).map((proof) => (
            <ProofRow key={proof.name} at={at} task={task} proof={proof} />
          ))}
        </ul>
      )}
      {supervisor.reviews
        .filter(({ round }) => round === rounds.length)
        .map((review, index) => (
          <ReviewHeadline key={index} review={review} />
        ))}
    </Section>
  )
}
