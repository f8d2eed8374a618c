import path from 'node:path'
import { projectRoot } from '../support/build'
import { expect } from '../support/fixtures'
import { test } from '../window/deck'

test("the README's screenshot", async ({ sandbox, openDeck }) => {
  const deck = await openDeck(['--demo'])
  await deck.prefer('Dark')
  await deck.run()
  await deck.card('03-SPLIT').click()

  // The moment that shows the most: one agent asks, and another mends what a test caught.
  await deck.expectState('04-CURRENCY', 'waiting_input')
  await expect(deck.screen).toContainText('oddCents')
  await expect(deck.screen).not.toContainText(path.basename(sandbox.root))

  await deck.page.mouse.move(0, 0)
  await deck.page.screenshot({ path: path.join(projectRoot, 'docs/images/demo.png') })
})
