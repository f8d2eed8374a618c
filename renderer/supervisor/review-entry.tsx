import { MessageCircleQuestionMark, Reply, ShieldAlert, ShieldCheck, ShieldX } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { Review } from '#contract/review'
import { Markdown } from '../documents/markdown'
import {
  formatCommit,
  formatCost,
  formatDuration,
  formatMoment,
  formatMessage,
} from '../locales/format'
import { agentName, CLAUDE } from '../roles/agent-names'
import { Bullets } from '../scoring/bullets'
import './supervisor.css'

const icons = {
  work: { approved: ShieldCheck, refused: ShieldX, none: ShieldAlert },
  dispute: { approved: ShieldX, refused: ShieldCheck, none: ShieldAlert },
  question: { approved: MessageCircleQuestionMark, refused: Reply, none: ShieldAlert },
}

export function ReviewHeadline({ review }: { review: Review }) {
  const { t } = useTranslation()
  const { subject, verdict, by, reviewer = CLAUDE, costUsd } = review
  const Icon = icons[subject][verdict]

  return (
    <p className="review-headline" data-subject={subject} data-verdict={verdict}>
      <Icon />
      <span>
        {by === 'planning' ? t('supervisor.byPlanning') : t(`supervisor.${subject}.${verdict}`)}{' '}
        {by === 'model' && (
          <span className="reviewer">
            {t('assignment.reviewedBy', { agent: agentName(reviewer) })}
          </span>
        )}
      </span>
      {costUsd !== null && (
        <span className="row-end" title={t('supervisor.costHint')}>
          {formatCost(costUsd)}
        </span>
      )}
    </p>
  )
}

export function ReviewEntry({ review }: { review: Review }) {
  const { t } = useTranslation()
  const { at, by, round, commit, durationMs, question, feedback, planUpdates } = review

  return (
    <li className="review">
      <ReviewHeadline review={review} />
      <p className="dotted" title={formatMoment(at)}>
        {round !== null && <span>{t('scoring.round', { round })}</span>}
        {commit !== null && <code>{formatCommit(commit)}</code>}
        <span>{by === 'model' ? formatDuration(durationMs) : t('supervisor.noModelCall')}</span>
      </p>
      {question !== null && (
        <blockquote className="prose">
          <Markdown text={question} />
        </blockquote>
      )}
      {feedback !== '' && (
        <div className="review-feedback prose">
          <Markdown text={formatMessage(feedback)} />
        </div>
      )}
      {planUpdates.length > 0 && (
        <div>
          <p className="section-title">{t('supervisor.planUpdates')}</p>
          <Bullets lines={planUpdates} tone="plain" />
        </div>
      )}
    </li>
  )
}
