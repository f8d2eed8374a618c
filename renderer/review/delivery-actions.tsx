import { ArrowDown, ArrowDownToLine, ArrowUp, GitMerge, GitPullRequest } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Delivery, PullRequest } from '#contract/delivery'
import type { ChangeView } from '#contract/project'
import type { Result } from '#contract/requests'
import { request } from '../bridge/client'
import { withConsent } from '../consent/consent-flow'
import type { ChangeRef } from '../projects/project'
import { isUnderWay } from '../tasks/task-rules'
import { Button, IconButton } from '../ui/button'
import { attempt, notifyError } from '../ui/notice-store'
import { useOffer } from './delivery-offers'
import { LandDialog } from './land-dialog'
import { OpenPullRequestDialog } from './open-pull-request-dialog'
import { PullRequestDialog } from './pull-request-dialog'
import { headline, looks, numberOf } from './pull-request-state'
import { useDeliveryQuery } from './use-delivery'
import './delivery.css'

interface Props {
  at: ChangeRef
  change: ChangeView
}

/** The ways to get work out: update it, land it, or propose it. Nothing shows until there is work. */
export function DeliveryActions({ at: { project, change: name }, change }: Props) {
  const at = { project, change: name }
  const { delivery, reload } = useDeliveryQuery(at)
  if (!delivery || (delivery.state === 'empty' && !delivery.pullRequest)) return null
  return (
    <Actions
      key={`${project}/${name}`}
      at={at}
      change={change}
      delivery={delivery}
      reload={reload}
    />
  )
}

function Actions({
  at,
  change,
  delivery,
  reload,
}: Props & { delivery: Delivery; reload: () => Promise<void> }) {
  const { t } = useTranslation()
  const [dialog, setDialog] = useState<'land' | 'propose' | 'status' | null>(null)
  const [isSyncing, setSyncing] = useState(false)
  const [pushed, setPushed] = useState<Pick<Result<'pr.open'>, 'head' | 'verdict'>>()
  const { base, behind, state, pullRequest, isPushed, remoteAhead, conflictsWith } = delivery
  const close = () => setDialog(null)

  const underWay = change.tasks.some(isUnderWay) ? t('delivery.underWay') : undefined
  const busy = isSyncing ? t('blocked.inProgress') : underWay
  // A change's branch holds only finished tasks, so it can be pushed while others run.
  const whyNotPush = change.spawned ? busy : undefined
  const isDelivered = state === 'landed' || (pullRequest?.state === 'merged' && isPushed)
  const hasNewerWork = pullRequest?.state === 'open' && !isPushed
  const incoming = remoteAhead ?? conflictsWith
  const delivered = isDelivered ? t('commands.needs.work') : undefined

  useOffer('land', delivered ?? busy, () => setDialog('land'))
  useOffer('sync', delivered ?? (behind > 0 ? busy : t('delivery.isCurrent')), () => sync())
  useOffer('propose', pullRequest ? undefined : (delivered ?? whyNotPush), () =>
    setDialog(pullRequest ? 'status' : 'propose'),
  )

  function sync(from?: string) {
    close()
    setSyncing(true)
    attempt(() =>
      withConsent(at, () => request('delivery.sync', { ...at, from })).finally(() =>
        setSyncing(false),
      ),
    )
  }

  return (
    <div className="delivery-actions">
      {!isDelivered && base && behind > 0 && (
        <IconButton
          icon={ArrowDownToLine}
          label={t('delivery.sync', { base })}
          hint={t('delivery.syncHint', { base, count: behind })}
          blocked={busy}
          onPress={() => sync()}
        />
      )}
      {pullRequest && (
        <StatusButton pullRequest={pullRequest} onPress={() => setDialog('status')} />
      )}
      {incoming && (
        <Button
          icon={ArrowDown}
          label={t(remoteAhead ? 'delivery.pr.bringIn' : 'delivery.pr.resolve')}
          hint={
            remoteAhead
              ? t('delivery.pr.remoteAhead')
              : t('delivery.pr.resolveHint', { base: incoming })
          }
          blocked={busy}
          onPress={() => sync(incoming)}
        />
      )}
      {hasNewerWork && !remoteAhead && (
        <Button
          icon={ArrowUp}
          label={t('delivery.pr.push')}
          hint={t('delivery.pr.pushHint')}
          blocked={whyNotPush}
          onPress={() => setDialog('propose')}
        />
      )}
      {!pullRequest && !isDelivered && (
        <Button
          icon={GitPullRequest}
          label={t('delivery.pr.open')}
          hint={t('delivery.pr.hint')}
          blocked={whyNotPush}
          onPress={() => setDialog('propose')}
        />
      )}
      {!isDelivered && (
        <Button
          icon={GitMerge}
          label={base ? t('delivery.land.title', { base }) : t('commands.names.land')}
          hint={t('delivery.land.hint')}
          blocked={busy}
          onPress={() => setDialog('land')}
        />
      )}
      {state === 'landed' && (
        <span className="landed">
          <GitMerge />
          <span className="truncate">
            {base ? t('delivery.landedIn', { base }) : t('state.landed')}
          </span>
        </span>
      )}

      {dialog === 'land' && (
        <LandDialog at={at} change={change} delivery={delivery} onSync={sync} onClose={close} />
      )}
      {dialog === 'propose' && (
        <OpenPullRequestDialog
          at={at}
          change={change}
          delivery={delivery}
          onDone={async ({ head, verdict }) => {
            // What is on show is from before the push. The push itself has worked, whatever this gives.
            await reload().catch(notifyError)
            setPushed({ head, verdict })
            setDialog('status')
          }}
          onSync={sync}
          onClose={close}
        />
      )}
      {dialog === 'status' && pullRequest && (
        <PullRequestDialog
          at={at}
          pullRequest={pullRequest}
          change={change}
          verdict={pushed?.head === pullRequest.head ? pushed.verdict : undefined}
          hasNewerWork={hasNewerWork}
          bringIn={remoteAhead ? { blocked: busy, onPress: () => sync(remoteAhead) } : undefined}
          onPropose={isDelivered ? undefined : () => setDialog('propose')}
          onClose={close}
        />
      )}
    </div>
  )
}

function StatusButton({ pullRequest, onPress }: { pullRequest: PullRequest; onPress: () => void }) {
  const { t } = useTranslation()
  const shown = headline(pullRequest)
  const state = t(`delivery.pr.state.${shown}`)
  return (
    <span className="pull-request-button" data-tone={looks[shown].tone}>
      <Button
        icon={looks[shown].icon}
        label={t('delivery.pr.number', { number: numberOf(pullRequest), state })}
        onPress={onPress}
      />
    </span>
  )
}
