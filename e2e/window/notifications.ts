import type { ElectronApplication } from '@playwright/test'

/** The system's side of a notification is out of Playwright's reach. */
export function catchNotifications(app: ElectronApplication) {
  return app.evaluate(({ app, BrowserWindow, Notification }) => {
    globalThis.notifications = []
    Notification.isSupported = () => true
    Notification.prototype.show = function () {
      globalThis.notifications.push(this)
    }
    Notification.prototype.close = () => undefined
    app.setBadgeCount = (count) => Boolean((globalThis.badge = count))
    // Other tests' windows take the display's focus.
    BrowserWindow.getAllWindows()[0].isFocused = () => true
  })
}
