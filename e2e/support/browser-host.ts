import { chromium, type Browser, type Page } from '@playwright/test'
import { canSandboxChromium } from './chromium-sandbox'
import { WINDOW_SIZE } from './desktop-host'
import type { Sandbox } from './sandbox'

export async function launchChromium(sandbox: Sandbox): Promise<Browser> {
  const { findChromium } = await import('../../scripts/setup/system-packages.mjs')
  const executablePath = findChromium()
  if (!executablePath) throw new Error('Install Chromium, or name it in WAVEDECK_CHROMIUM.')
  const browser = await chromium.launch({
    executablePath,
    env: sandbox.env,
    chromiumSandbox: canSandboxChromium(),
  })
  sandbox.onDispose(() => browser.close())
  return browser
}

/** Reaches the state that the desktop app has after starting with `args`, by way of `serve`. */
export async function openInBrowser(sandbox: Sandbox, args: string[]): Promise<Page> {
  const folder = args.find((arg) => !arg.startsWith('--')) ?? sandbox.root
  const server = sandbox.start(['serve', '--port', '0'], { cwd: folder })
  const url = await server.printed(/http:\/\/\S+(?=\s)/)

  const browser = await launchChromium(sandbox)
  const page = await browser.newPage({ viewport: WINDOW_SIZE })
  await page.goto(url)
  if (args.includes('--demo')) await page.getByRole('button', { name: /demo/i }).click()
  return page
}
