import fs from 'node:fs'
import { expect } from '../support/fixtures'
import { test } from './deck'

const FOLDER = '.cc-spec/changes/add-tags'
const PROPOSAL = `${FOLDER}/proposal.md`
const proposal = (why: string, what: string) => `# Tags\n\n## Why\n\n${why}\n\n## What\n\n${what}\n`

test('a change is written by hand, and no edit is lost @browser', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  repo.configure()
  const deck = await openDeck()
  const { page } = deck
  const shown = page.getByRole('article')
  const editor = shown.getByRole('textbox')

  await test.step('a name gives a proposal', async () => {
    await deck.button('New change', deck.board).click()
    await deck.dialog.getByRole('textbox').fill('add-tags')
    await deck.dialog.getByRole('switch').press('Space')
    await deck.button('Create').click()
    await expect(shown).toContainText(PROPOSAL)
  })

  await test.step('it is rendered with nothing hidden in it running or loading', async () => {
    const markup = '<!-- a hint -->\n\nA List<T>, <b>bold</b> and ![a chart](chart.png)'
    repo.write(PROPOSAL, proposal(markup, '[a file](notes.md) or [a page](http://localhost/page)'))
    await expect(shown).toContainText('A List<T>, <b>bold</b> and [image: a chart]')
    await expect(shown).not.toContainText('a hint')
    await expect(shown.locator('img, b')).toHaveCount(0)
    await expect(shown.getByRole('link')).toHaveText(['a page'])
  })

  await test.step('the editor follows the file until something is typed', async () => {
    await deck.button('Write by hand').click()
    repo.write(PROPOSAL, proposal('Old why', 'Old what'))
    await expect(editor).toHaveValue(proposal('Old why', 'Old what'))
    await editor.fill(proposal('My why', 'Old what'))
    repo.write(PROPOSAL, proposal('Old why', 'Their what'))

    await deck.showView('Questions')
    await page.reload()
    await deck.showView('Documents')
    await expect(editor).toHaveValue(proposal('My why', 'Old what'))
  })

  await test.step('edits of different lines are merged', async () => {
    await editor.press('ControlOrMeta+s')
    await expect(deck.alert).toContainText('merged')
    await expect(editor).toHaveValue(proposal('My why', 'Their what'))
    expect(repo.read(PROPOSAL)).toBe(proposal('My why', 'Their what'))
  })

  await test.step('edits of the same line are both kept', async () => {
    await editor.fill(proposal('My second why', 'Their what'))
    repo.write(PROPOSAL, proposal('Their why', 'Their what'))
    await deck.button('Save').click()
    await expect(deck.alert).toContainText('proposal.yours.md')
    await expect(editor).toHaveValue(proposal('Their why', 'Their what'))
    await deck.button('proposal.yours.md').click()
    await expect(shown).toContainText('My second why')
  })

  await test.step('an edit outlasts its file', async () => {
    await shown.getByText('Edit', { exact: true }).click()
    await editor.fill('Still mine\n')
    fs.rmSync(repo.file(`${FOLDER}/proposal.yours.md`))
    await expect(shown).toContainText('no longer exists')
    await deck.button('Save').click()
    await expect(shown).not.toContainText('no longer exists')
    expect(repo.read(`${FOLDER}/proposal.yours.md`)).toBe('Still mine\n')
  })

  await test.step('the plan starts from its templates', async () => {
    await deck.button('Proposal is ready').click()
    await expect(deck.nextStep).toContainText('Turn the proposal into tasks')
    await deck.button('Write by hand').click()
    await expect(page.getByRole('textbox', { name: 'Text of plan.md' })).toBeVisible()
    await deck.button('Plan is ready').click()
    await expect(deck.board.locator('.card').first()).toBeVisible()
    await expect(deck.button('Run')).toBeEnabled()
  })
})

test('on macOS, Cmd+S saves in a document, and opens a shell elsewhere', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.configure()
  repo.write(PROPOSAL, 'Old\n')
  const deck = await openDeck()
  const { page } = deck
  // The page knows its system only by this.
  await page.addInitScript(() =>
    Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (Macintosh) Chrome' }),
  )
  await page.reload()
  const shown = page.getByRole('article')

  await shown.getByText('Edit', { exact: true }).click()
  await shown.getByRole('textbox').fill('In the editor\n')
  await page.keyboard.press('Meta+s')
  await expect(deck.button('Save')).toBeHidden()
  expect(repo.read(PROPOSAL)).toBe('In the editor\n')

  await shown.getByRole('textbox').fill('While reading\n')
  await shown.getByText('Read', { exact: true }).click()
  await page.keyboard.press('Meta+s')
  await expect(deck.button('Save')).toBeHidden()
  expect(repo.read(PROPOSAL)).toBe('While reading\n')
  await expect(deck.terminals).toBeHidden()

  await deck.button('Preferences').press('Meta+s')
  await expect(deck.tab('Shell')).toHaveCount(1)
})
