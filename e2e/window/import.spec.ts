import { expect } from '../support/fixtures'
import { test } from './deck'

test('a repository offers its backlogs, and a long list offers to be grouped', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  const story = (number: number) =>
    `## Phase ${number}: User Story ${number}\n` +
    Array.from({ length: 10 }, (_, at) => `- [ ] T${number}${at} Work\n`).join('')
  repo.write('specs/001-loans/tasks.md', story(1) + story(2))
  repo.write('docs/plans/search.md', '# Search\n## Task 1: Index\n')
  repo.commit()
  const deck = await openDeck()
  const offer = deck.page.getByRole('button', { name: 'Work to import' })
  const press = (name: string) => deck.dialog.getByRole('button', { name, exact: true })

  await offer.click()
  await expect(deck.dialog).toContainText('20 of 20 open')
  await press('Import').first().click()
  await deck.dialog.getByText('into 2 tasks').click()
  await press('Import').click()
  await expect(deck.dialog).toContainText('Imported loans')
  await deck.page.keyboard.press('Escape')
  await expect(deck.card('02-USER-STORY-2')).toBeVisible()

  await offer.click()
  await expect(deck.dialog.getByRole('listitem')).toHaveText([/search\.md/])
  await press('Do not offer these again').click()
  await expect(offer).toBeHidden()
})

test('a Task Master file with several lists asks which', async ({ sandbox, openDeck }) => {
  const list = (title: string) => ({ tasks: [{ id: 1, title, status: 'pending' }] })
  const lists = { master: list('Store'), mobile: list('Phone') }
  sandbox.repo.write('.taskmaster/tasks/tasks.json', JSON.stringify(lists))
  sandbox.repo.commit()
  const deck = await openDeck()
  const submit = deck.dialog.getByRole('button', { name: 'Import', exact: true })

  await deck.page.getByRole('button', { name: 'Work to import' }).click()
  await submit.click()
  await deck.choose(deck.dialog, 'mobile')
  await submit.click()
  await expect(deck.dialog).toContainText('Imported mobile')
  await deck.page.keyboard.press('Escape')
  await expect(deck.card('01-PHONE')).toBeVisible()
})
