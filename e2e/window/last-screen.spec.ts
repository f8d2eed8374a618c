import fs from 'node:fs'
import path from 'node:path'
import { CHANGE, expect, test } from '../support/fixtures'
import { Deck } from './deck'

const PLAN = [
  { id: 'STORE', wave: 0, script: 'echo store-speaks' },
  { id: 'PICKER', wave: 1 },
]
const TASKS = `.cc-spec/changes/${CHANGE}/tasks.md`

/** Opens the app until its board takes input, and tells whether the page came with the last screen. */
async function launch(openDesktop, args: string[]) {
  const { app, page } = await openDesktop(args)
  const deck = new Deck(page)
  await expect(page.locator('.card:not([inert] *)').first()).toBeVisible()
  await expect(page.locator('.app')).toHaveCount(1)
  const cameWithScreen = (await page.locator('script[data-main]').count()) > 0
  const end = async (how: () => Promise<unknown>) => {
    await Promise.all([app.waitForEvent('close'), how().catch(() => undefined)])
  }
  return {
    deck,
    cameWithScreen,
    quit: () => end(() => app.evaluate(({ app }) => app.quit())),
    close: () => end(async () => (await app.browserWindow(page)).evaluate((it) => it.close())),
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

test('a launch never starts with a board that may no longer be true', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo } = sandbox
  repo.plan(PLAN)
  const other = sandbox.createRepository('other')
  other.plan(PLAN)
  const changes = {
    nothing: () => undefined,
    'the plan': () => repo.write(TASKS, repo.read(TASKS).replace('Build STORE', 'Build STORY')),
    'a branch': () => repo.git('commit', '--allow-empty', '--message=Later'),
    'an engine, which left the files alone': async () => {
      await sandbox.run(['status'])
      await expect.poll(() => sandbox.enginePid()).toBeUndefined()
    },
  }
  let app = await launch(openDesktop, [sandbox.repo.path])
  for (const [what, change] of Object.entries(changes)) {
    await app.quit()
    await change()
    app = await launch(openDesktop, [sandbox.repo.path])
    expect(app.cameWithScreen, what).toBe(what === 'nothing')
  }

  await app.deck.openShell()
  await app.quit()
  app = await launch(openDesktop, [sandbox.repo.path])
  expect(app.cameWithScreen, 'a shell that the quit ended').toBe(false)

  await app.deck.button('Pause all').click()
  await expect(app.deck.page.getByText('Everything is paused')).toBeVisible()
  await app.quit()
  app = await launch(openDesktop, [repo.path])
  expect(app.cameWithScreen, 'a pause that the quit ended').toBe(false)

  await app.quit()
  expect((await launch(openDesktop, [other.path])).cameWithScreen, 'another project').toBe(false)
})
