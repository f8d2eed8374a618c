import { test as base, expect, type Page, type TestInfo } from '@playwright/test'
import { openInBrowser } from './browser-host'
import { launchDesktop, type Desktop } from './desktop-host'
import { Fleet } from './fleet'
import { Sandbox } from './sandbox'

export { expect }
export { windowVariables } from './desktop-host'
export { planText } from './plan'
export { isAlive } from './processes'
export { CHANGE, changeBranch, planFile } from './repository'

interface Fixtures {
  /** Set by the Playwright project. */
  host: 'electron' | 'browser'
  sandbox: Sandbox
  fleet: Fleet
  /** Opens Wavedeck in this project's host. The arguments are `[folder]`, `['--demo']` or none. */
  openWindow: (args?: string[]) => Promise<Page>
  /** The same in Electron alone, for a test that needs the app as well as the page. */
  openDesktop: (args?: string[]) => Promise<Desktop>
  /** An uncaught error in a watched page fails the test, and a failed test gets a screenshot. */
  watchPage: (page: Page) => void
}

const hasFailed = (testInfo: TestInfo) => testInfo.status !== testInfo.expectedStatus
const ACTION_TIMEOUT_MS = 20_000

export const test = base.extend<Fixtures>({
  host: ['electron', { option: true }],

  sandbox: async ({}, use, testInfo) => {
    const sandbox = new Sandbox()
    await use(sandbox)
    if (hasFailed(testInfo)) {
      for (const { output } of sandbox.commands) {
        await testInfo.attach('command output', { body: output })
      }
    }
    await sandbox.dispose()
  },

  fleet: ({ sandbox }, use) => use(new Fleet(sandbox)),

  // Naming the sandbox makes this end first, while the pages are still there.
  watchPage: async ({ sandbox }, use, testInfo) => {
    const pages: Page[] = []
    const errors: string[] = []
    await use((page) => {
      pages.push(page)
      page.setDefaultTimeout(ACTION_TIMEOUT_MS)
      page.on('pageerror', (error) => errors.push(error.stack ?? error.message))
    })
    for (const [index, page] of pages.entries()) {
      if (!hasFailed(testInfo) || page.isClosed()) continue
      const path = testInfo.outputPath(`window-${index + 1}.png`)
      await page.screenshot({ path })
      await testInfo.attach('window', { path })
    }
    expect(errors, `uncaught errors in the window of ${sandbox.root}`).toEqual([])
  },

  openDesktop: async ({ sandbox, watchPage }, use) => {
    await use(async (args = []) => {
      const desktop = await launchDesktop(sandbox, args)
      watchPage(desktop.page)
      return desktop
    })
  },

  openWindow: async ({ host, sandbox, openDesktop, watchPage }, use) => {
    await use(async (args = []) => {
      if (host === 'electron') return (await openDesktop(args)).page
      const page = await openInBrowser(sandbox, args)
      watchPage(page)
      return page
    })
  },
})
