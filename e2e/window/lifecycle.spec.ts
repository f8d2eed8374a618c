import { canSandboxChromium } from '../support/chromium-sandbox'
import { CHANGE, expect, isAlive, test, windowVariables } from '../support/fixtures'
import { readProcessFile } from '../support/processes'
import { Deck } from './deck'
import { quit } from './quit'

const PLAN = [
  { id: 'STORE', wave: 0, script: 'echo store-speaks; hold' },
  { id: 'PICKER', wave: 1, script: 'echo picker-speaks; hold' },
]

async function deckOf(page): Promise<Deck> {
  const deck = new Deck(page)
  // Text that a GPU has drawn cannot be read back from the page.
  await deck.prefer('Never use the GPU')
  return deck
}

test('agents go on with the window closed, and a new launch reopens it @quick', async ({
  sandbox,
  openDesktop,
  watchPage,
}) => {
  const { repo, agent } = sandbox
  repo.plan(PLAN)
  const { app, page } = await openDesktop([repo.path])
  await (await deckOf(page)).run()
  await agent.holding('STORE')
  await (await app.browserWindow(page)).evaluate((window) => window.close())
  await expect.poll(() => page.isClosed()).toBe(true)
  agent.release('STORE')
  await agent.holding('PICKER')

  // The path holds a space and Chinese, and has to reach the running app whole.
  const reopened = app.waitForEvent('window', { timeout: 60_000 })
  expect((await sandbox.run([repo.path], { env: await windowVariables() })).code).toBe(0)
  const deck = new Deck(await reopened)
  watchPage(deck.page)
  await deck.expectState('STORE', 'finished')
  await deck.tab('STORE').click()
  await expect(deck.screen).toContainText('store-speaks')

  await test.step("a command attaches to the window's engine", async () => {
    const apply = sandbox.start(['apply', CHANGE])
    await apply.printed(/PICKER +Working/)
    expect(sandbox.enginePid()).toBe(await app.evaluate(() => process.pid))
    agent.release('PICKER')
    expect((await apply.finished).code).toBe(0)
    await deck.expectState('PICKER', 'finished')
    expect(agent.starts()).toHaveLength(2)
  })
})

test('a window relays to a background engine, and can stop it all', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'ASKS', wave: 0, script: 'echo Name?; read name; echo "Hello $name"; hold' }])
  const apply = sandbox.start(['apply', CHANGE])
  await apply.printed('Working')
  const engine = sandbox.enginePid()

  const { app, page } = await openDesktop([repo.path])
  const deck = await deckOf(page)
  await deck.tab('ASKS').click()
  await expect(deck.screen).toContainText('Name?')
  await deck.terminalInput.focus()
  await deck.enter('tags')
  await expect(deck.screen).toContainText('Hello tags')
  expect([sandbox.enginePid(), agent.starts().length]).toEqual([engine, 1])

  await quit(app, 'Stop all and quit')
  expect((await apply.finished).code).toBe(1)
  await expect.poll(() => sandbox.processes()).toEqual([])
})

test('quitting asks, and stopping all leaves no process of ours', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'STORE', wave: 0, script: `(trap '' TERM HUP; sleep 600) & hold` }])
  const { app, page } = await openDesktop([repo.path])
  const deck = await deckOf(page)
  await deck.run()
  await agent.holding('STORE')

  expect(await quit(app, 'Cancel')).toBe('Agents are still working.')
  await deck.openShell()
  await quit(app, 'Keep working')
  await expect.poll(() => page.isClosed()).toBe(true)
  expect(isAlive(agent.starts()[0].pid)).toBe(true)

  const electron = app.process()
  await quit(app, 'Stop all and quit')
  await expect.poll(() => sandbox.processes()).toEqual([])
  await expect.poll(() => electron.signalCode ?? electron.exitCode).toBe(0)
  expect(await sandbox.statuses()).toEqual({ STORE: 'pending' })
})

test('SIGTERM, as at a logout, stops the agents without asking', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  repo.plan([{ id: 'STORE', wave: 0, script: 'hold' }])
  const { app, page } = await openDesktop([repo.path])
  await (await deckOf(page)).run()
  await agent.holding('STORE')

  app.process().kill('SIGTERM')
  await expect.poll(() => sandbox.statuses()).toEqual({ STORE: 'pending' })
  expect(isAlive(agent.starts()[0].pid)).toBe(false)
})

test('the page reaches nothing but the contract @quick', async ({ sandbox, openDesktop }) => {
  const { app, page } = await openDesktop([sandbox.repo.path])
  await expect(new Deck(page).button('Preferences')).toBeVisible()

  await test.step('it has no Node and no raw IPC', async () => {
    const reach = await page.evaluate(() => ({
      globals: ['require', 'process', 'Buffer', 'ipcRenderer'].filter((name) => name in window),
      bridge: Object.keys(window.wavedeck),
    }))
    expect(reach).toEqual({ globals: [], bridge: ['request', 'pathOf', 'onEvent'] })
    const browserWindow = await app.browserWindow(page)
    const preferences = await browserWindow.evaluate((it) => it.webContents.getLastWebPreferences())
    expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true })
    if (process.platform !== 'linux' || !canSandboxChromium()) return
    // A process has one id for each pid namespace that it is in.
    const pid = await browserWindow.evaluate((it) => it.webContents.getOSProcessId())
    expect(readProcessFile(pid, 'status')).toMatch(/^NSpid:\s+\d+\s+\d+/m)
  })

  await test.step('malformed requests are refused', async () => {
    const project = sandbox.repo.path
    const requests = [
      ['constructor', {}, 'bad_input'],
      ['project.open', { folder: 7 }, 'bad_input'],
      ['run.start', null, 'bad_input'],
      ['terminal.resize', { project, terminal: 'any', cols: -1, rows: 1 }, 'bad_input'],
      ['shell.open', { project: sandbox.home, at: null }, 'refused'],
      [7, {}, 'refused'],
    ]
    for (const [method, params, code] of requests) {
      const reply = await page.evaluate(
        (call) => window.wavedeck.request(...call),
        [method, params],
      )
      expect(reply, String(method)).toMatchObject({ ok: false, problems: [{ code }] })
    }
  })

  await test.step('an inline script does not run', async () => {
    const violated = await page.evaluate(
      () =>
        new Promise((resolve) => {
          document.onsecuritypolicyviolation = (event) => resolve(event.effectiveDirective)
          const script = document.createElement('script')
          script.textContent = 'window.hasRun = true'
          document.head.append(script)
        }),
    )
    expect([violated, await page.evaluate(() => 'hasRun' in window)]).toEqual([
      'script-src-elem',
      false,
    ])
  })

  await test.step('it opens no window, and cannot leave', async () => {
    expect(await page.evaluate(() => window.open('wavedeck://app/'))).toBeNull()
    const prevented = await app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      return new Promise((resolve) => {
        webContents.once('will-navigate', (event) => resolve(event.defaultPrevented))
        void webContents.executeJavaScript('location.href = "wavedeck://other/"')
      })
    })
    expect(prevented).toBe(true)
  })
})

test('wavedeck with a folder opens the window and returns', async ({ sandbox }) => {
  const { repo, agent } = sandbox
  repo.plan(PLAN)
  const { code, stderr } = await sandbox.run(['.'], { env: await windowVariables() })
  expect([code, stderr]).toEqual([0, 'Wavedeck is open in its own window.\n'])

  const desktop = sandbox.enginePid()
  expect([isAlive(desktop), agent.starts()]).toEqual([true, []])
  process.kill(desktop, 'SIGTERM')
  await expect.poll(() => sandbox.processes()).toEqual([])
})
