import { applied } from '../commands/delivering'
import { expect } from '../support/fixtures'
import { Deck, test } from './deck'
import { ReviewPane } from './review-pane'

const FOLDER = '.cc-spec/changes/add-tags'

test('whatever is typed survives a reload', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  const [above, below] = ['Is the limit > 20?', 'Is the limit < 20?']
  repo.write(`${FOLDER}/proposal.md`, `## Open questions\n- [ ] ${above}\n- [ ] ${below}\n`)
  await applied(sandbox, [{ id: '01-A', wave: 0, script: 'echo hello > a.txt' }])
  const deck = await openDeck()
  const { page, dialog } = deck

  await test.step('an answer, which then ticks only its own question', async () => {
    const answer = page.getByRole('textbox', { name: below })
    await deck.showView('Questions')
    await answer.fill('Yes')
    await page.reload()
    await expect(answer).toHaveValue('Yes')
    await answer.press('Enter')
    await expect(answer).toBeHidden()
    await expect(page.getByRole('textbox', { name: above })).toHaveValue('')
    expect(repo.read(`${FOLDER}/proposal.md`)).toContain(`- [ ] ${above}\n- [x] ${below}`)
  })

  await test.step('an answer whose question is reworded', async () => {
    const answer = page.getByRole('textbox', { name: above })
    await answer.fill('No')
    repo.write(`${FOLDER}/proposal.md`, '## Open questions\n- [ ] Is there a limit?\n')
    await expect(page.getByRole('textbox', { name: 'Is there a limit?' })).toBeVisible()
    await expect(answer).toHaveValue('No')
  })

  await test.step('a dialog, until it is cancelled', async () => {
    const name = dialog.getByRole('textbox', { name: 'Name' })
    await deck.showView('Board')
    await deck.card('01-A').click()
    await deck.button('Edit task').click()
    await name.fill('Half a na')
    await page.reload()
    await deck.button('Edit task').click()
    await expect(name).toHaveValue('Half a na')
    await deck.button('Cancel').click()
    await deck.button('Edit task').click()
    await expect(name).toHaveValue('Build 01-A')
    await deck.button('Cancel').click()
  })

  await test.step('a new item', async () => {
    await deck.button('Add an item').click()
    await page.keyboard.type('Half an it')
    await page.reload()
    await expect(page.getByRole('textbox', { name: 'Text of the item' })).toHaveValue('Half an it')
  })

  await test.step('a line comment', async () => {
    const review = new ReviewPane(deck)
    await deck.scoring.getByRole('tab', { name: 'Diff' }).click()
    await deck.scoring.getByRole('button', { name: 'a.txt', exact: false }).last().click()
    await review.marginOf('a.txt', 'hello').click()
    await page.keyboard.type('Say more')
    await page.reload()
    await expect(review.file('a.txt').getByRole('textbox')).toHaveValue('Say more')
    await deck.button('Add comment').click()
    await expect(review.file('a.txt').getByRole('note')).toContainText('Say more')
    await page.reload()
    await expect(review.file('a.txt').getByRole('note')).toBeVisible()
    await expect(review.file('a.txt').getByRole('textbox')).toBeHidden()
  })

  await test.step('a setting', async () => {
    const rounds = page.getByRole('group', { name: 'gate.max_rounds' }).getByRole('textbox')
    await deck.pressShortcut('Comma')
    await rounds.fill('man')
    await page.reload()
    await expect(rounds).toHaveValue('man')
  })
})

test('saving in one tab leaves what is typed in another @browser', async ({
  sandbox,
  openDeck,
  host,
}) => {
  test.skip(host === 'electron', 'The desktop app has one window.')
  const { repo } = sandbox
  repo.configure()
  for (const name of ['proposal', 'plan']) repo.write(`${FOLDER}/${name}.md`, 'Old\n')
  const first = await openDeck()
  const [tab] = await Promise.all([
    first.page.waitForEvent('popup'),
    first.page.evaluate(() => void window.open(location.href)),
  ])
  const second = new Deck(tab)
  const editor = ({ page }: Deck) => page.getByRole('article').getByRole('textbox')
  async function type(deck: Deck, document: string, text: string) {
    await deck.showView('Documents')
    await deck.button(document).click()
    await deck.page.getByRole('article').getByText('Edit', { exact: true }).click()
    await editor(deck).fill(text)
  }

  await expect(second.board).toBeVisible()
  await type(first, 'proposal.md', 'Typed in the first\n')
  await type(second, 'plan.md', 'Saved in the second\n')
  await second.button('Save').click()
  await expect(second.button('Save')).toBeHidden()
  await first.page.reload()
  await expect(editor(first)).toHaveValue('Typed in the first\n')
  expect(repo.read(`${FOLDER}/plan.md`)).toBe('Saved in the second\n')
})
