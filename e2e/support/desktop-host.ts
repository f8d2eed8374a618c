import { _electron, expect, type ElectronApplication, type Page } from '@playwright/test'
import { builtFile } from './build'
import { canSandboxChromium } from './chromium-sandbox'
import type { Sandbox } from './sandbox'

export const WINDOW_SIZE = { width: 1440, height: 900 }

export interface Desktop {
  app: ElectronApplication
  page: Page
}

export async function requireRuntime() {
  const { findRuntime } = await import('../../scripts/setup/electron-runtime.mjs')
  const runtime = findRuntime()
  if (!runtime) throw new Error('There is no Electron runtime. `npm test` fetches one.')
  return runtime
}

/** What a sandbox's environment lacks for opening a window: the display and the runtime. */
export async function windowVariables(): Promise<Record<string, string>> {
  const names = ['DISPLAY', 'XAUTHORITY', 'WAYLAND_DISPLAY', 'XDG_RUNTIME_DIR']
  const display = names.filter((name) => process.env[name]).map((name) => [name, process.env[name]])
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new Error('There is no display. Use `npm test`, or run Playwright under xvfb-run.')
  }
  const { folder } = await requireRuntime()
  return {
    ...Object.fromEntries(display),
    ELECTRON_OVERRIDE_DIST_PATH: folder,
    ...(!canSandboxChromium() && { ELECTRON_DISABLE_SANDBOX: '1' }),
  }
}

export async function launchDesktop(
  sandbox: Sandbox,
  args: string[],
  { keepsSize = false } = {},
): Promise<Desktop> {
  const { executable } = await requireRuntime()
  const app = await _electron.launch({
    executablePath: executable,
    args: [builtFile('main/desktop.js'), ...args],
    chromiumSandbox: canSandboxChromium(),
    cwd: sandbox.root,
    // Otherwise the system's programs, on the login shell's PATH, would come before the sandbox's stand-ins.
    env: { WAVEDECK_FROM_TERMINAL: '1', ...sandbox.env, ...(await windowVariables()) },
  })
  // Not `close`, which would ask whether to stop the agents.
  const electron = app.process()
  sandbox.onDispose(() => electron.kill('SIGKILL'))

  const page = await app.firstWindow()
  // The debugger may lose the answer to a call that interrupts the app while it loads its code.
  await expect(async () => {
    const { result } = await page.evaluate(() => globalThis.wavedeck.request('app.get', {}))
    expect(result.isOpening).toBe(false)
  }).toPass({ intervals: [50] })
  if (keepsSize) return { app, page }
  const window = await app.browserWindow(page)
  await window.evaluate((it, { width, height }) => it.setContentSize(width, height), WINDOW_SIZE)
  return { app, page }
}
