import { GitMerge } from 'lucide-react'
import { useTranslation } from 'react-i18next'
import type { ChangeRef } from '../projects/project'
import { headline, looks, numberOf } from './pull-request-state'
import { useDelivery } from './use-delivery'
import './delivery.css'

/** For a card: that the work has landed, or how its pull request stands. */
export function DeliveryBadge({ at }: { at: ChangeRef }) {
  const { t } = useTranslation()
  const delivery = useDelivery(at)
  if (!delivery) return null
  const { pullRequest, base } = delivery

  if (delivery.state === 'landed' && (!pullRequest || pullRequest.state === 'closed')) {
    const text = base ? t('delivery.landedIn', { base }) : t('state.landed')
    return (
      <span className="tag delivery-badge" title={text}>
        <GitMerge />
        <span className="badge-state truncate">{text}</span>
      </span>
    )
  }
  if (!pullRequest) return null
  const shown = headline(pullRequest)
  const state = t(`delivery.pr.state.${shown}`)
  const { icon: Icon, tone } = looks[shown]
  return (
    <span
      className="tag delivery-badge"
      title={`${numberOf(pullRequest)} ${state}: ${pullRequest.title}`}
    >
      <Icon className={tone} />
      <span className="badge-state">
        {numberOf(pullRequest)} {state}
      </span>
    </span>
  )
}
