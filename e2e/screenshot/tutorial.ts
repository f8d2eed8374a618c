// Follows docs/tutorial.md step by step, and takes its pictures and the README's.
import path from 'node:path'
import { createBlog } from '../support/blog'
import { projectRoot } from '../support/build'
import { DEMO_TASKS, demoProject } from '../support/demo-project'
import { expect } from '../support/fixtures'
import { test, type Deck } from '../window/deck'
import { ReviewPane } from '../window/review-pane'

async function takePicture({ page }: Deck, name: string): Promise<void> {
  await page.mouse.move(0, 0)
  await expect(page.getByRole('tooltip')).toBeHidden()
  const file = path.join(projectRoot, 'docs/images', `${name}.png`)
  await page.screenshot({ path: file, animations: 'disabled' })
}

async function land(deck: Deck): Promise<void> {
  await deck.button('Land', deck.dialog).click()
  await expect(deck.page.getByText('Landed in main').first()).toBeVisible()
}

test('the demo, from its plan to landed work', async ({ sandbox, openDeck }) => {
  const deck = await openDeck([])
  await deck.prefer('Dark')
  await deck.button('Try the demo').click()
  await deck.expectWave(1, ['02-LEDGER', '03-SPLIT', '04-CURRENCY'])
  await deck.card('05-TOTALS').click()
  await takePicture(deck, 'plan')

  await deck.run()
  await deck.card('03-SPLIT').click()
  // This moment shows the most: one agent asks, and another mends what a test caught.
  await deck.expectState('04-CURRENCY', 'waiting_input')
  await expect(deck.screen).toContainText('oddCents')
  await expect(deck.screen).not.toContainText(path.basename(sandbox.root))
  await takePicture(deck, 'demo')

  await deck.needsYou.getByRole('button', { name: /04-CURRENCY.*Which currency/ }).click()
  await expect(deck.screen).toContainText('3. Pounds (GBP)')
  await expect(deck.terminalInput).toBeFocused()
  await deck.page.keyboard.type('3')

  for (const task of DEMO_TASKS) await deck.expectState(task, 'finished')
  await deck.card('05-TOTALS').click()
  await expect(deck.proof('Old tests hold')).toContainText('Proved')
  await takePicture(deck, 'verdict')

  await deck.board.getByRole('tab', { name: 'Review', exact: true }).click()
  await expect(new ReviewPane(deck).pane.locator('.diff-line').first()).toBeVisible()
  await deck.button('Land in main').click()
  await expect(deck.button('Land', deck.dialog)).toBeEnabled()
  await takePicture(deck, 'land')
  await land(deck)
  const commits = demoProject(sandbox).git('rev-list', '--count', 'main')
  expect(Number(commits)).toBe(1 + DEMO_TASKS.length)
})

test('one sentence, in a repository that Wavedeck has never seen', async ({
  sandbox,
  openDeck,
}) => {
  const repo = await createBlog(sandbox)
  const deck = await openDeck([repo.path])
  await deck.prefer('Dark')
  await deck.prompt.fill('Drop accents from slugs')
  await deck.prompt.press('Enter')
  await expect(deck.dialog).toContainText('npm test')
  await deck.allow()

  await expect(deck.scoring).toContainText('Ready for your review')
  await deck.agent.getByRole('tab', { name: 'Review', exact: true }).click()
  await expect(new ReviewPane(deck).file('src/slug.js')).toContainText('normalize')
  await expect(deck.proof('New tests work')).toContainText('Proved')
  await takePicture(deck, 'sentence')

  await deck.button('Land in main').click()
  await land(deck)
  expect(repo.read('src/slug.js')).toContain('normalize')
})
