import fs from 'node:fs'
import path from 'node:path'
import { builtFile } from '../support/build'
import { RunningCommand } from '../support/command'
import { requireRuntime } from '../support/desktop-host'
import { CHANGE, expect, test, windowVariables } from '../support/fixtures'
import { Deck } from './deck'

const PLAN = [
  { id: 'STORE', wave: 0, script: 'echo store-speaks' },
  { id: 'PICKER', wave: 1 },
]
const TASKS = `.cc-spec/changes/${CHANGE}/tasks.md`

const end = (app, how) => Promise.all([app.waitForEvent('close'), how().catch(() => undefined)])
const quit = (app) => end(app, () => app.evaluate(({ app }) => app.quit()))

/** Opens the app until its board takes input, and tells whether the page came with the last screen. */
async function launch(openDesktop, args: string[]) {
  const { app, page } = await openDesktop(args)
  const deck = new Deck(page)
  await expect(page.locator('.card:not([inert] *)').first()).toBeVisible()
  await expect(page.locator('.app')).toHaveCount(1)
  const cameWithScreen = (await page.locator('script[data-main]').count()) > 0
  return {
    deck,
    cameWithScreen,
    quit: () => quit(app),
    close: () => end(app, async () => (await app.browserWindow(page)).evaluate((it) => it.close())),
  }
}

function savedHtml({ wavedeckHome }): string {
  const file = path.join(wavedeckHome, 'desktop/last-screen.json')
  return JSON.parse(fs.readFileSync(file, 'utf8')).screen.html
}

test('a launch starts with the board as it was left, without what terminals printed', async ({
  sandbox,
  openDesktop,
}) => {
  sandbox.repo.plan(PLAN)
  const first = await launch(openDesktop, [sandbox.repo.path])
  expect(first.cameWithScreen).toBe(false)
  await first.deck.prefer('Never use the GPU')
  await first.deck.run()
  await first.deck.expectState('PICKER', 'finished')
  await first.deck.showOutput('STORE')
  await expect(first.deck.screen).toContainText('store-speaks')
  await first.quit()
  expect(savedHtml(sandbox)).toContain('Merged into the change')
  expect(savedHtml(sandbox)).not.toContain('store-speaks')

  const named = await launch(openDesktop, [sandbox.repo.path])
  expect(named.cameWithScreen).toBe(true)
  await named.deck.expectState('PICKER', 'finished')
  await named.close()

  const unnamed = await launch(openDesktop, [])
  expect(unnamed.cameWithScreen).toBe(true)
  await unnamed.deck.page.reload()
  await expect(unnamed.deck.card('STORE')).toBeVisible()
  await expect(unnamed.deck.page.locator('script[data-main]')).toHaveCount(0)
})

/** Launches the app and quits it. Gives the cards that its page came with, and those of the live board. */
async function probe(sandbox, folder: string) {
  const { executable } = await requireRuntime()
  const variables = { ...(await windowVariables()), PROBED_APP: builtFile('main/desktop.js') }
  const args = [path.join(__dirname, 'first-screen-probe.cjs'), folder, '--no-sandbox']
  const env = { ...sandbox.env, ...variables }
  const command = new RunningCommand(executable, args, { cwd: sandbox.root, env })
  await command.printed(/cards: .*\n/).finally(() => command.kill('SIGTERM'))
  return JSON.parse(/cards: (.*)/.exec((await command.finished).stdout)[1])
}

/** The plan as it is now, where the board then is, and with no status. */
function expectOutline({ first, live }, why: string) {
  const shape = ({ title, place }) => ({ title, place })
  expect(first.map(shape), why).toEqual(live.map(shape))
  for (const { reason, state } of first)
    expect([reason, state]).toEqual(['Reading its status…', undefined])
}

test('a launch starts with an outline of the plan if the last board may no longer be true', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo } = sandbox
  repo.plan(PLAN)
  expect((await probe(sandbox, repo.path)).first).toEqual([])
  const unchanged = await probe(sandbox, repo.path)
  expect(unchanged.first).toEqual(unchanged.live)

  const changes = {
    'the plan': () =>
      repo.write(TASKS, repo.read(TASKS).replaceAll('Build STORE', 'Keep a <b & c')),
    'a branch': () => repo.git('commit', '--allow-empty', '--message=Later'),
    'an engine, which left the files alone': async () => {
      await sandbox.run(['status'])
      await expect.poll(() => sandbox.enginePid()).toBeUndefined()
    },
  }
  for (const [what, change] of Object.entries(changes)) {
    await change()
    expectOutline(await probe(sandbox, repo.path), what)
  }

  const onInbox = await launch(openDesktop, [repo.path])
  await onInbox.deck.button('Inbox').click()
  await onInbox.quit()
  const withoutBoard = await openDesktop([repo.path])
  await expect(withoutBoard.page.locator('.sidebar')).toContainText('Inbox')
  await expect(withoutBoard.page.locator('script[data-main]')).toHaveCount(0)
  await quit(withoutBoard.app)

  const other = sandbox.createRepository('other')
  other.plan([{ id: 'ELSE', wave: 1 }])
  expectOutline(await probe(sandbox, other.path), 'another project')

  // A quit ends these, and the copy would show them.
  const pause = async (deck) => {
    await deck.button('Pause all').click()
    await expect(deck.page.getByText('Everything is paused')).toBeVisible()
  }
  for (const act of [pause, (deck) => deck.openShell()]) {
    const app = await launch(openDesktop, [other.path])
    await act(app.deck)
    await app.quit()
    const { first } = await probe(sandbox, other.path)
    expect(first.map(({ reason }) => reason)).toEqual(['Reading its status…'])
  }
})
