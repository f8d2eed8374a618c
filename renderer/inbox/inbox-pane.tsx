import { Bell } from 'lucide-react'
import { useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { useApp } from '../projects/app-store'
import { keyOf, useAllWaiting } from '../projects/attention'
import { Button } from '../ui/button'
import { Empty } from '../ui/empty'
import { appKeyLabel } from '../ui/keyboard'
import { AllowedRules } from './allowed-rules'
import { canAskToNotify } from './browser-notifications'
import { focusNextItem } from './inbox-focus'
import { InboxItem } from './inbox-item'
import './inbox.css'
import { useReadyWork, type ReadyWork } from './ready-work'
import { ReviewItem } from './review-item'
import { StalledPlans, useStalledPlans } from './stalled-plans'

/** Everything that waits for the user, in every open project, each with a place for the answer. */
export function InboxPane() {
  const { t } = useTranslation()
  const app = useApp((state) => state.view)
  const waiting = useAllWaiting()
  const ready = useReadyWork()
  const stalled = useStalledPlans()

  useEffect(() => focusNextItem(1), [])
  // When an answered item disappears, the focus moves to the next one.
  useEffect(() => {
    if (document.activeElement === document.body) focusNextItem(1)
  }, [waiting.length])

  return (
    <main className="pane" aria-label={t('inbox.title')}>
      <header className="pane-header change-header inbox-header">
        <h1>{t('inbox.title')}</h1>
        {waiting.length > 1 && (
          <span className="row-end">
            <kbd>{appKeyLabel('nextWaiting')}</kbd> {t('inbox.next')}
          </span>
        )}
        {app?.host === 'web' && <NotifyButton />}
      </header>
      <div className="page">
        {waiting.length + ready.length + stalled.length === 0 && (
          <Empty title={t('inbox.emptyTitle')} about={t('inbox.empty')} />
        )}
        {waiting.map((entry) => (
          <InboxItem key={keyOf(entry)} entry={entry} />
        ))}
        <StalledPlans plans={stalled} />
        <Reviews title={t('ready.pullRequests')} ready={ready.filter((work) => work.isProposed)} />
        <Reviews
          title={t('recap.sections.review')}
          ready={ready.filter((work) => !work.isProposed)}
        />
        {app?.open.map(({ path }) => (
          <AllowedRules key={path} project={path} isInFront={path === app.active} />
        ))}
      </div>
    </main>
  )
}

function Reviews({ title, ready }: { title: string; ready: ReadyWork[] }) {
  if (ready.length === 0) return null
  return (
    <>
      <h2 className="section-title">{title}</h2>
      {ready.map((work) => (
        <ReviewItem key={JSON.stringify(work.at)} work={work} />
      ))}
    </>
  )
}

/** A browser asks for this permission only after a click. */
function NotifyButton() {
  const { t } = useTranslation()
  const [canAsk, setCanAsk] = useState(canAskToNotify)
  if (!canAsk) return null

  const ask = () => void Notification.requestPermission().then(() => setCanAsk(canAskToNotify()))
  return (
    <div className="toolbar">
      <Button icon={Bell} label={t('inbox.notify')} onPress={ask} />
    </div>
  )
}
