import { t } from 'i18next'
import { GitMerge } from 'lucide-react'
import type { Workflow } from '#contract/workflow'
import { DraftStep } from '../drafts/draft-step'
import type { ChangeRef } from '../projects/project'
import { useDeliveryOffers } from '../review/delivery-offers'
import { useDelivery } from '../review/use-delivery'
import { Button } from '../ui/button'
import { currentStage, stageActions } from './stage-actions'
import './workflow.css'

interface Props {
  at: ChangeRef
  workflow: Workflow
}

/** The next action for a change. At the apply stage that is Run, which the header already shows. */
export function NextStep({ at, workflow }: Props) {
  const { draft, next } = workflow
  if (!draft && next === 'apply') return null

  return (
    <section className="next-step" aria-label={t('next.label')}>
      {draft ? <DraftStep at={at} draft={draft} /> : <StageStep at={at} workflow={workflow} />}
    </section>
  )
}

function StageStep({ at, workflow }: Props) {
  const offer = useDeliveryOffers(({ land }) => land)
  const isProposed = useDelivery(at)?.pullRequest?.state === 'open'
  // The score proves nothing more, so landing need not wait for it.
  const isUnscored = workflow.next === 'checklist' && workflow.stages.checklist !== 'failed'
  const land =
    offer && (workflow.next === 'land' || (isUnscored && !offer.blocked && !isProposed))
      ? [{ label: t('commands.names.land'), icon: GitMerge, ...offer }]
      : []
  const [likeliest, ...others] = [...land, ...stageActions(at, workflow, currentStage(workflow))]
  return (
    <>
      <p>{hintFor(workflow)}</p>
      {others.toReversed().map(({ label, blocked, onPress }) => (
        <Button key={label} label={label} blocked={blocked} onPress={onPress} />
      ))}
      {likeliest && <Button variant="primary" {...likeliest} />}
    </>
  )
}

function hintFor({ next, stages, questions }: Workflow): string | undefined {
  switch (next) {
    case 'clarify':
      return t('next.clarify', { count: questions.filter(({ answer }) => answer === null).length })
    case 'checklist':
      return t(stages.checklist === 'failed' ? 'next.checklistFailed' : 'next.checklist')
    case 'land':
      return t(stages.archive === 'completed' ? 'next.landArchived' : 'next.land')
    case 'specify':
    case 'plan':
    case 'finish_plan':
    case 'archive':
      return t(`next.${next}`)
    default:
      return undefined
  }
}
