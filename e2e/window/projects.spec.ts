import fs from 'node:fs'
import path from 'node:path'
import { json, spawned } from '../commands/delivering'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'

test('two projects share a window, and each says when it needs you', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo, agent } = sandbox
  const other = sandbox.createRepository('ledger')
  const config = { gate: { max_rounds: 1 } }
  repo.plan([{ id: 'SHORT', wave: 0, script: 'hold; exit 0' }], { config })
  other.plan([{ id: 'TOTALS', wave: 0 }])

  const { app, page } = await openDesktop([repo.path])
  const deck = new Deck(page)
  const switcher = page.getByRole('button', { name: 'Switch project' })
  async function choose(entry: string) {
    await switcher.click()
    await page.getByRole('menu').getByText(entry, { exact: true }).click()
  }

  await deck.run()
  await agent.holding('SHORT')

  await test.step('opening a second project stops nothing', async () => {
    // The system's own dialog is out of Playwright's reach.
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async ({ defaultPath }) => {
        globalThis.dialogOpenedIn = defaultPath
        return { canceled: false, filePaths: [chosen] }
      }
    }, other.path)
    await choose('Open another…')
    await deck.button('Choose a folder…').click()
    await deck.expectWave(0, ['TOTALS'])
    expect(await app.evaluate(() => globalThis.dialogOpenedIn)).toBe(sandbox.root)
    await deck.run()
    await deck.expectState('TOTALS', 'finished')
    await expect(deck.terminals.getByRole('tab')).toHaveText(['TOTALS'])
  })

  await test.step('a task that waits in the other project is one key away', async () => {
    agent.release('SHORT')
    await expect(switcher).toHaveAccessibleName(/1 task needs you in another project/)
    await deck.pressShortcut('Y')
    await expect(switcher).toContainText('my 项目')
    await expect(deck.card('SHORT')).toHaveAttribute('aria-selected', 'true')
    await expect(deck.terminalInput).toBeFocused()
  })

  await test.step('a closed project stays among the recent ones', async () => {
    await choose('ledger')
    await deck.expectWave(0, ['TOTALS'])
    await choose('Close ledger')
    await expect(switcher).not.toContainText('ledger')
    await choose('Open another…')
    const recent = page.getByRole('region', { name: 'Recent projects' })
    await recent.getByText('ledger', { exact: true }).click()
    await deck.expectState('TOTALS', 'finished')
  })
})

test('a project that is gone at launch is named, until it is located, back or forgotten', async ({
  sandbox,
  openDesktop,
}) => {
  const { repo } = sandbox
  repo.configure()
  repo.commit()
  await spawned(sandbox, 'cart', 'Add a total', 'touch total')
  await json(sandbox, 'stop')
  const [deleted, unplugged, nested] = ['ledger', 'archive', 'notes/drafts'].map((name) =>
    sandbox.createRepository(name),
  )
  sandbox.createRepository('notes')
  let { app, page } = await openDesktop([repo.path])
  async function relaunch(meanwhile = () => {}) {
    await Promise.all([
      app.waitForEvent('close'),
      app.evaluate(({ app }) => app.quit()).catch(() => undefined),
    ])
    meanwhile()
    ;({ app, page } = await openDesktop())
  }
  const banners = () => page.getByRole('region', { name: /could not be opened/ })
  const banner = (name: string) => page.getByRole('region', { name: `${name} could not be opened` })
  const press = (label: string, name: string) =>
    banner(name).getByRole('button', { name: label }).click()
  async function locate(folder: string) {
    // The system's own dialog is out of Playwright's reach.
    await app.evaluate(({ dialog }, chosen) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] })
    }, folder)
    await press('Locate…', 'my 项目')
  }
  for (const { path: folder } of [deleted, unplugged, nested])
    await page.evaluate((folder) => globalThis.wavedeck.request('project.open', { folder }), folder)

  const moved = path.join(sandbox.root, 'shop')
  await relaunch(() => {
    fs.renameSync(repo.path, moved)
    fs.renameSync(unplugged.path, `${unplugged.path}-away`)
    for (const gone of [deleted.path, nested.file('.git')]) fs.rmSync(gone, { recursive: true })
  })
  await expect(banner('my 项目')).toContainText(`There is no such folder. ${repo.path}`)
  await expect(banner('drafts')).toContainText('no longer a Git repository')
  await relaunch()
  await expect(banners()).toHaveCount(4)

  await locate(sandbox.root)
  await expect(page.getByRole('alert')).toContainText('not in a Git repository')
  await locate(moved)
  await new Deck(page).expectAgent('cart', 'passed')
  await press('Try again', 'drafts')
  await expect(page.getByRole('alert')).toContainText('no longer a Git repository')
  fs.renameSync(`${unplugged.path}-away`, unplugged.path)
  await press('Try again', 'archive')
  await expect(banner('archive')).toBeHidden()
  for (const name of ['ledger', 'drafts']) await press('Forget', name)
  await expect(banners()).toHaveCount(0)

  await relaunch()
  const { result } = await page.evaluate(() => globalThis.wavedeck.request('app.get', {}))
  const names = (projects) => projects.map(({ name }) => name).sort()
  expect([result.open, result.recent, result.unopened].map(names)).toEqual([
    ['archive', 'shop'],
    ['archive', 'shop'],
    [],
  ])
})

test('the chosen theme applies, and outlasts a reload @browser', async ({ openDeck }) => {
  const deck = await openDeck([])
  const root = deck.page.locator('html')
  await deck.prefer('Light')
  await expect(root).toHaveCSS('color-scheme', 'light')
  await deck.prefer('Dark')
  await expect(root).toHaveCSS('color-scheme', 'dark')
  await deck.page.reload()
  await expect(root).toHaveCSS('color-scheme', 'dark')
})
