import { MAX_ALERT_LENGTH, type Alert } from '#contract/app'
import { formatReason } from '../locales/format'
import { useApp } from '../projects/app-store'
import { goToPlace } from './go-to-waiting'
import { getInView } from './in-view'

const shown = new Map<string, Notification>()

function permission(): NotificationPermission {
  return 'Notification' in window ? Notification.permission : 'denied'
}

export function canAskToNotify(): boolean {
  return permission() === 'default'
}

function isSeen({ place, isWaiting }: Alert): boolean {
  if (!document.hasFocus()) return false
  const inView = getInView()
  if (inView === 'inbox') return isWaiting
  return (
    inView?.project === place.project &&
    inView.change === place.change &&
    inView.task === place.task
  )
}

function notify(alert: Alert): void {
  if (permission() !== 'granted' || isSeen(alert)) return
  const { id, title, reason, place, isWaiting } = alert
  const body = formatReason(reason).slice(0, MAX_ALERT_LENGTH)
  // The tag stops several browser tabs from each showing the same notification.
  const notification = new Notification(title, { body, tag: id, silent: !isWaiting })
  notification.onclick = () => {
    window.focus()
    goToPlace(place)
  }
  shown.set(id, notification)
}

/** Under `serve` the host may be another machine, so the page notifies. */
export function followBrowserNotifications(): void {
  useApp.subscribe(({ view }, { view: before }) => {
    if (view?.host !== 'web' || !before) return

    for (const [id, notification] of shown) {
      if (view.alerts.some((alert) => alert.id === id)) continue
      notification.close()
      shown.delete(id)
    }
    for (const alert of view.alerts) {
      // Items that were already waiting when the project opened raise no notification.
      const wasOpen = before.open.some(({ path }) => path === alert.place.project)
      if (wasOpen && !before.alerts.some(({ id }) => id === alert.id)) notify(alert)
    }
  })
}
