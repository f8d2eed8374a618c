import { expect, planFile } from '../support/fixtures'
import { test } from './deck'

const tasks = Array.from({ length: 400 }, (_, index) => {
  const [wave, row] = [Math.floor(index / 50), index % 50]
  return { id: `W${wave}-${row}`, wave, dependencies: index === 399 ? ['W0-0'] : [] }
})

test('a large board draws what is in view, and the keys reach the rest', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.plan(tasks)
  const deck = await openDeck()
  const { keyboard } = deck.page
  const line = deck.board.locator('.dependency-lines path')
  async function expectAt(task: string) {
    await expect(deck.card(task)).toBeFocused()
    await expect(deck.card(task)).toBeInViewport()
  }

  await test.step('a line leads to a card that is not drawn', async () => {
    await deck.card('W0-0').click()
    await expect(line).toHaveCount(1)
    await expect(deck.card('W7-49')).not.toBeAttached()
    expect(await deck.board.locator('.card').count()).toBeLessThan(100)
  })

  await test.step('the keys go to the far corner', async () => {
    for (let row = 1; row <= 6; row++) await keyboard.press('ArrowDown')
    await expectAt('W0-6')
    await keyboard.press('End')
    await expectAt('W0-49')
    for (let wave = 1; wave <= 7; wave++) {
      await keyboard.press('ArrowRight')
      await expectAt(`W${wave}-49`)
    }
    await expect(line).toHaveCount(1)
    await expect(deck.card('W6-48')).toBeInViewport()
  })

  await test.step('a card is moved by key and by pointer', async () => {
    await keyboard.press('Shift+ArrowLeft')
    await expect(deck.wave(6).locator('.card').last()).toContainText('W7-49')
    await expectAt('W7-49')
    await deck.drag('W7-49', deck.card('W6-49'))
    await expect.poll(() => sandbox.repo.read(planFile())).toMatch(/W7-49 .*\n\| 6 \| W6-49 /)
  })

  await test.step('the summary lists the rest on request', async () => {
    await deck.card('W7-49').press('Escape')
    await deck.button('Show all 400').click()
    await expect(deck.scoring.getByText('W7-49')).toBeAttached()
  })

  await test.step('grouped by attention', async () => {
    await deck.board.getByText('Attention', { exact: true }).click()
    await deck.card('W0-0').focus()
    await keyboard.press('End')
    await expectAt('W7-48')
    expect(await deck.board.locator('.card').count()).toBeLessThan(100)
  })
})
