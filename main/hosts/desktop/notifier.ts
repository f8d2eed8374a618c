import { app, BrowserWindow, Notification, shell } from 'electron'
import { MAX_ALERT_LENGTH, type Alert, type AppView } from '#contract/app'
import type { Message } from '#contract/message'
import type { Workspace } from '../workspace/workspace'
import { appIcon } from './icon'

interface Window {
  isFocused(): boolean
  show(): void
  /** Renders a message in the window's language. */
  translate(message: Message): string
}

/** Tells the user of what needs them, with system notifications and the badge on the app's icon. */
export class Notifier {
  private readonly shown = new Map<string, Notification>()
  private before: AppView

  constructor(
    private readonly workspace: Workspace,
    private readonly window: Window,
  ) {
    this.before = workspace.view()
    workspace.onDidChange(() => this.update(workspace.view()))
  }

  private update(view: AppView): void {
    const { before } = this
    this.before = view
    app.setBadgeCount(view.alerts.filter(({ isWaiting }) => isWaiting).length)

    for (const [id, notification] of this.shown) {
      if (view.alerts.some((alert) => alert.id === id)) continue
      notification.close()
      this.shown.delete(id)
    }
    for (const alert of view.alerts) {
      // Alerts that already existed when the project opened raise no notification.
      const wasOpen = before.open.some(({ path }) => path === alert.place.project)
      if (wasOpen && !before.alerts.some(({ id }) => id === alert.id)) this.notify(alert)
    }
  }

  private notify({ id, place, title, reason, isWaiting }: Alert): void {
    const isSeen = this.window.isFocused() && this.workspace.isInView(place, isWaiting)
    if (isSeen) return
    if (!Notification.isSupported()) return signalOtherwise(isWaiting)
    // Windows has no badge, and Linux shows one only for an app that has a `.desktop` file.
    if (isWaiting && process.platform !== 'darwin') highlightIcon(isWaiting)

    const body = this.window.translate(reason.text).slice(0, MAX_ALERT_LENGTH)
    const notification = new Notification({ title, body, icon: appIcon(), silent: !isWaiting })
    notification.on('click', () => {
      this.workspace.reveal(place)
      this.window.show()
    })
    // macOS refuses the notifications of an app that is not signed.
    notification.on('failed', () => signalOtherwise(isWaiting))
    // A reference is kept, or the notification would be garbage-collected along with its click
    // handler.
    this.shown.set(id, notification)
    notification.show()
  }
}

function signalOtherwise(isWaiting: boolean): void {
  if (isWaiting) shell.beep()
  highlightIcon(isWaiting)
}

/** Bounces the icon in the Dock, or flashes it in the taskbar, unless the app has the focus. */
function highlightIcon(isWaiting: boolean): void {
  if (app.dock) return void app.dock.bounce(isWaiting ? 'critical' : 'informational')
  for (const window of BrowserWindow.getAllWindows().filter((each) => !each.isFocused())) {
    window.flashFrame(true)
    window.removeListener('focus', stopFlashing).once('focus', stopFlashing)
  }
}

function stopFlashing(): void {
  for (const window of BrowserWindow.getAllWindows()) window.flashFrame(false)
}
