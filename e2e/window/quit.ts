import type { ElectronApplication } from '@playwright/test'

/** Quits, and presses a button of the system's dialog, which Playwright cannot reach. Gives the question. */
export function quit(app: ElectronApplication, button: string): Promise<string> {
  return app.evaluate(
    ({ app, dialog }, button) =>
      new Promise((resolve) => {
        dialog.showMessageBox = async ({ message, buttons }) => {
          resolve(message)
          return { response: buttons.indexOf(button), checkboxChecked: false }
        }
        app.quit()
      }),
    button,
  )
}
