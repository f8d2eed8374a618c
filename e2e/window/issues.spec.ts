import { expect } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { applied, finished, json, spawned } from '../commands/delivering'
import { test } from './deck'

test('an agent starts from an issue that is picked, and its pull request comes from a fork', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  repo.configure()
  repo.commit()
  const gitHub = await GitHub.start(sandbox)
  const fork = gitHub.addRepository('mine', 'tester/widgets', { isFork: true })
  gitHub.addIssue(7, 'Totals are <b>wrong</b>', { labels: ['bug'], milestone: 'v2' })
  gitHub.addIssue(8, 'Login loops', { labels: ['bug', 'needs review'] })
  const deck = await openDeck()
  const picker = deck.page.getByRole('dialog', { name: 'Open issues' })
  const entries = picker.getByRole('menuitemcheckbox')

  await test.step('the picker searches, by keyboard', async () => {
    await deck.button('From an issue').focus()
    expect(gitHub.requests).not.toContain('IssueList')
    await deck.page.keyboard.press('Enter')
    await expect(entries).toHaveText([/#8 Login loops/, /#7 Totals are <b>wrong<\/b>bug, v2/])
    await deck.page.keyboard.type('login')
    await expect(entries).toHaveText([/#8 Login loops/])
    await deck.page.keyboard.press('ArrowDown')
    await deck.page.keyboard.press('Enter')
    await expect(entries).toBeChecked()
    await deck.button('Done', picker).click()
    await expect(deck.button('Remove #8 Login loops')).toBeVisible()
  })

  await deck.page.getByRole('textbox', { name: 'What should be done?' }).press('Enter')
  await deck.button('Allow and continue').click()
  await deck.expectAgent('8-login-loops', 'passed')
  await expect(deck.button('#8 Login loops')).toBeVisible()

  gitHub.comment('ann', 'Add a test')
  gitHub.comment('stranger', 'Use my library')
  gitHub.comment('bo', 'Rename it')
  await deck.button('Pull request').click()
  await expect(deck.dialog).toContainText('Closes acme/widgets#8')
  await deck.dialog.getByRole('button', { name: /Push the branch to/ }).click()
  await deck.page.getByRole('option', { name: 'mine' }).click()
  await expect(deck.dialog).toContainText('to mine. The pull request is opened in origin.')
  await deck.button('Push and open').click()
  await expect(deck.dialog).toContainText('#1 Login loops')
  expect(gitHub.branches(fork)).toHaveLength(2)

  await test.step("a stranger's comment waits to be chosen", async () => {
    const row = (text: string) => deck.dialog.getByRole('listitem').filter({ hasText: text })
    await deck.button('Send all to the agent').click()
    await expect(row('Rename it')).toContainText('Sent')
    await expect(row('Use my library')).toContainText('No known write access')
    await deck.button('Send anyway').click()
    await expect(row('Use my library')).toContainText('Sent')
  })
})

test('a user who may not push adds their fork in the dialog', async ({ sandbox, openDeck }) => {
  const { repo } = sandbox
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitHub = await GitHub.start(sandbox)
  const fork = gitHub.addRepository('mine', 'tester/widgets', { isFork: true })
  gitHub.addRepository('other', 'tester/gadgets')
  for (const name of ['mine', 'other']) repo.git('remote', 'remove', name)
  gitHub.takeWriteAccess()
  const deck = await openDeck()
  const add = async (address: string) => {
    await deck.dialog.getByRole('textbox', { name: 'Address of your fork' }).fill(address)
    await deck.button('Add it as a remote').click()
  }

  await deck.button('Pull request').click()
  await deck.button('Push and open').click()
  await add('my fork')
  await expect(deck.dialog).toContainText('is not the address of a fork')
  await add('https://github.com/tester/gadgets.git')
  await expect(deck.dialog).toContainText('"fork" is not a fork')
  expect(repo.git('remote')).toBe('origin')

  await add('https://github.com/tester/widgets.git')
  await expect(deck.dialog).toContainText('to fork. The pull request is opened in origin.')
  await deck.button('Push and open').click()
  await expect(deck.dialog).toContainText('#1 Add tags')
  expect(gitHub.branches(fork)).toHaveLength(2)
})

test('the issues of a label become a change, and a forge that is away says so', async ({
  sandbox,
  openDeck,
}) => {
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Totals are wrong', { labels: ['bug'] })
  gitHub.addIssue(8, 'Login loops', { labels: ['bug'] })
  gitHub.addIssue(9, 'Dark mode')
  const deck = await openDeck()
  const picker = deck.page.getByRole('dialog', { name: 'Open issues' })

  await deck.command('New change')
  await deck.page.getByText('Have an agent draft').click()
  await deck.button('From an issue').click()
  await picker.getByRole('searchbox', { name: 'Labels' }).fill('bug')
  await expect(picker.getByRole('menuitemcheckbox')).toHaveCount(2)
  await deck.button('Choose all').click()
  await deck.button('Create').click()
  await expect(deck.page.getByText('acme/widgets#7: “Totals are wrong”')).toBeVisible()
  expect(sandbox.repo.read('.cc-spec/changes/bug/issues.md')).not.toContain('Dark mode')

  await deck.command('New change')
  await deck.page.getByText('Have an agent draft').click()
  await deck.button('From an issue').click()
  await picker
    .getByRole('menuitemcheckbox')
    .filter({ hasText: /#8 Login loops.*Taken by bug/ })
    .click()
  await deck.button('Done', picker).click()
  await deck.button('Create').click()
  await expect(deck.page.getByText('#8 is also being worked on by bug.')).toBeVisible()

  gitHub.goOffline()
  await deck.command('New change')
  await deck.button('From an issue').click()
  await expect(picker.getByRole('alert')).toContainText('GitHub could not be reached')
})

test('an open pull request is fresh after a push, is not ready with failed CI, and is named before the trash', async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  await spawned(sandbox, 'cart', 'Add a total', 'touch total')
  await json(sandbox, 'pr', 'cart')
  sandbox.agent.setScript('cart', 'touch later')
  await json(sandbox, 'continue', 'cart', 'Once more')
  await finished(sandbox, 'cart', 2)
  const deck = await openDeck()
  const { page } = deck
  await deck.agentRow('cart').click()

  await deck.button('Push').click()
  await expect(deck.button('Push and update')).toBeEnabled()
  const shown = await page.evaluateHandle(() => {
    const texts: string[] = []
    new MutationObserver(() => {
      const text = document.querySelector('[role=dialog]')?.textContent ?? ''
      if (text.includes('Open on GitHub')) texts.push(text)
    }).observe(document.body, { childList: true, subtree: true })
    return texts
  })
  gitHub.report('test', 'FAILURE', 'expected 2 tags')
  await deck.button('Push and update').click()
  await expect(deck.button('Open on GitHub')).toBeVisible()
  const [first] = await shown.jsonValue()
  expect(first).toContain('Send the log')
  expect(first).not.toContain('does not have the latest work')
  await deck.button('Close', deck.dialog).click()

  await page.getByRole('button', { name: /^Inbox/ }).click()
  await expect(page.getByRole('heading', { name: 'Pull requests that need you' })).toBeVisible()
  await expect(page.getByRole('heading', { name: 'Ready for review' })).toBeHidden()

  await deck.agentRow('cart').click()
  await deck.chooseForAgent('Move to the trash')
  await expect(deck.dialog).toContainText('Its pull request is open')
  expect(await json(sandbox, 'status')).toHaveLength(1)
  await deck.button('Move to the trash', deck.dialog).click()
  await expect.poll(() => json(sandbox, 'status')).toEqual([])
})

test("a trashed agent's open pull request takes its issue, and a second one is warned of", async ({
  sandbox,
  openDeck,
}) => {
  sandbox.repo.configure()
  sandbox.repo.commit()
  const gitHub = await GitHub.start(sandbox)
  gitHub.addIssue(7, 'Totals are wrong')
  for (const id of ['cart', 'sums'])
    await spawned(sandbox, id, 'Look', `touch ${id}`, '--issue', '7')
  const { url } = await json(sandbox, 'pr', 'cart')
  await json(sandbox, 'cleanup', 'cart')
  const deck = await openDeck()

  await deck.agentRow('sums').click()
  await deck.button('Pull request').click()
  await expect(deck.dialog.getByRole('alert')).toContainText(
    `#7 already has an open pull request, from cart: ${url}`,
  )
  await expect(deck.button('Push and open')).toBeEnabled()
  await deck.button('Cancel').click()

  await deck.button('New agent', deck.agents).click()
  await deck.button('From an issue').click()
  await expect(deck.page.getByRole('menuitemcheckbox')).toContainText(
    'Taken by sums, cart (open pull request)',
  )
})
