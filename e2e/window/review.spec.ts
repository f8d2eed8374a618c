import fs from 'node:fs'
import path from 'node:path'
import { applied, commitFile, json } from '../commands/delivering'
import { expect } from '../support/fixtures'
import { GitHub } from '../support/forges/github'
import { test } from './deck'
import { ReviewPane } from './review-pane'

const STORE = `import { readFile } from 'node:fs/promises'

/** The tags of one note. */
export class TagStore {
  private tags = new Set<string>()

  add(tag: string): void {
    this.tags.add(tag)
  }
${Array.from({ length: 8 }, (_, n) => `\n  static readonly LEVEL_${n} = ${n}\n`).join('')}}
`
const WORK = String.raw`perl -pi -e 's/add\(tag: string\): void/add(tag: string, limit = 20): boolean/;
  s/this.tags.add\(tag\)/if (this.tags.size >= limit) return false\n    this.tags.add(tag.trim())\n    return true/' src/tags/store.ts
mv README.md ABOUT.md; printf 'a\0b' > logo.png; seq 1500 > table.csv`

test(
  'a diff is read, commented on, fixed and landed',
  { tag: '@browser' },
  async ({ sandbox, openDeck }) => {
    const { repo, agent } = sandbox
    repo.write('src/tags/store.ts', STORE)
    await applied(sandbox, [{ id: '01-A', wave: 0, script: WORK }])
    const deck = await openDeck()
    const { page } = deck
    const review = new ReviewPane(deck)

    await deck.card('01-A').click()
    await deck.scoring.getByRole('tab', { name: 'Diff' }).click()
    await deck.scoring.getByRole('button', { name: 'store.ts' }).click()
    const store = review.file('src/tags/store.ts')
    await expect(store.locator('.token.keyword').first()).toBeVisible()
    await deck.button('Fill the window with the diff').click()
    await expect(deck.scoring).toBeHidden()
    await expect(review.file('logo.png')).toContainText('A binary file')
    await expect(review.file('ABOUT.md')).toContainText('README.md →')
    await store
      .getByRole('button', { name: /Show \d+ more lines/ })
      .first()
      .click()
    await expect(store).toContainText("from 'node:fs/promises'")

    await review
      .marginOf('src/tags/store.ts', 'limit = 20')
      .dragTo(review.marginOf('src/tags/store.ts', 'return false'))
    await page.keyboard.type('Throw <b>here</b>')
    await deck.button('Show side by side').click()
    await deck.button('Add comment').click()
    await expect(store.getByRole('note')).toContainText(/Lines 7–8.*Throw <b>here<\/b>/)

    await review.file('01-A.txt').getByRole('group').focus()
    for (const key of ['ArrowDown', 'Enter']) await page.keyboard.press(key)
    await page.keyboard.type('By keyboard')
    await page.keyboard.press('ControlOrMeta+Enter')
    for (const name of ['ABOUT.md', 'src/tags/store.ts'])
      await review.file(name).getByText('Viewed').click()
    await expect(review.pane).toContainText('2 of 5 viewed')
    await expect(store.getByRole('note')).toBeHidden()
    await deck.button('Show it').click()
    await expect(review.file('table.csv')).toContainText('1500')
    await deck.button('Bring back the other panes').click()

    const told = path.join(sandbox.root, 'told')
    agent.setScript(
      '01-A',
      `cp "$WAVEDECK_TASK_FILE" '${told}'; perl -pi -e 's/return false/throw new Error("Full")/' src/tags/store.ts`,
    )
    await deck.button('Send 2 comments').click()
    await deck.allow()
    await expect(review.pane).toContainText('1 of 5 viewed')
    expect(repo.read(told)).toMatch(/Throw <b>here<\/b>[^]*By keyboard/)
    await review.pane.getByText('Since my last review').click()
    await expect(review.pane.getByRole('article')).toHaveCount(1)
    await expect(store.locator('.diff-code-insert')).toHaveText([/throw new Error/])
    await expect(store.getByRole('note')).toContainText(/Sent to 01-A.*Outdated/)

    await expect(deck.button('Run')).toBeHidden()
    repo.write('README.md', 'not committed\n')
    await deck.button('Land in main').click()
    await deck.dialog.getByText('Squash into one commit').click()
    await deck.button('Land', deck.dialog).click()
    await expect(deck.dialog.getByRole('alert')).toContainText('uncommitted changes')
    repo.git('checkout', 'README.md')
    await deck.button('Land', deck.dialog).click()
    await deck.button('Done').click()
    await expect(deck.board).toContainText('Landed in main')
    expect(repo.git('log', '-1', '--format=%s')).toBe('Add tags')
    expect(repo.read('src/tags/store.ts')).toContain('throw new Error')
  },
)

test('of many files, only those near the screen are drawn', async ({ sandbox, openDeck }) => {
  const script = 'mkdir many; for n in $(seq 2000); do seq $n $((n + 30)) > many/$n.txt; done'
  await applied(sandbox, [{ id: '01-A', wave: 0, script }])
  const deck = await openDeck()
  const review = new ReviewPane(deck)
  await deck.board.getByRole('tab', { name: 'Review' }).click()
  await expect(review.pane).toContainText('0 of 2001 viewed')

  const tree = review.pane.getByRole('navigation')
  await tree.evaluate((element) => element.scrollTo(0, element.scrollHeight))
  await tree.getByRole('button', { name: '1999.txt' }).click()
  await expect(review.file('many/1999.txt').getByText('2001', { exact: true })).toBeInViewport()
  expect(await review.pane.getByRole('article').count()).toBeLessThan(12)
  expect(await tree.getByRole('button').count()).toBeLessThan(80)
})

test('a change is updated and proposed, and a failing log goes to the agent', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.write('src/tags/store.ts', STORE)
  await applied(sandbox, [{ id: '01-A', wave: 0, script: WORK }])
  const gitHub = await GitHub.start(sandbox)
  commitFile(sandbox, 'newer.txt', 'newer\n')
  const deck = await openDeck()

  await deck.button('Update from main').click()
  await expect(deck.button('Update from main')).toBeHidden()
  await deck.button('Pull request').click()
  await expect(deck.dialog).toContainText('add(tag: string, limit = 20): boolean')
  await deck.dialog.getByText('Also publish my 1 unpushed commit').click()
  expect(gitHub.requests).toEqual([])

  gitHub.report('lint', 'SUCCESS')
  gitHub.report('test', 'FAILURE', 'expected 2 tags')
  gitHub.comment('ann', 'Why twenty?', { path: 'src/tags/store.ts', line: 7 })
  await deck.button('Push and open').click()
  await expect(deck.dialog).toContainText(/#1 Add tags.*CI failed.*Why twenty\?/)

  agent.setScript('01-A', `grep -q 'expected 2 tags' "$WAVEDECK_TASK_FILE" && echo fixed > fix.txt`)
  await deck.button('Send the log to the agent').click()
  await deck.button('Allow and continue').click()
  await expect.poll(() => repo.mergedFiles()).toContain('fix.txt')
  await deck.button('Close').click()
  await deck.button('Push').click()
  gitHub.report('test', 'SUCCESS')
  await deck.button('Push and update').click()
  await deck.button('Close').click()
  await expect(deck.button('#1 CI passed')).toBeVisible()
  expect(gitHub.remote.git('show', `${gitHub.pullRequests[0].headRefName}:fix.txt`)).toBe('fixed')
})

test('a window that opens reads the CI again, also of work that has been landed', async ({
  sandbox,
  openDeck,
}) => {
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitHub = await GitHub.start(sandbox)
  gitHub.report('test', 'SUCCESS')
  for (const command of ['pr', 'land']) expect((await sandbox.run([command])).code).toBe(0)
  const names = fs.readdirSync(sandbox.wavedeckHome, { recursive: true, encoding: 'utf8' })
  const file = path.join(
    sandbox.wavedeckHome,
    names.find((name) => name.endsWith('delivery.json')),
  )
  const record = JSON.parse(fs.readFileSync(file, 'utf8'))
  expect(record.pullRequest.ci).toBe('passed')
  record.pullRequest.readAt = new Date(Date.now() - 30_000).toISOString()
  fs.writeFileSync(file, JSON.stringify(record))

  gitHub.report('test', 'FAILURE')
  await expect((await openDeck()).button('#1 CI failed')).toBeVisible()
})

test('a reviewer’s commits are merged with a button, also when they come during a push', async ({
  sandbox,
  openDeck,
}) => {
  const { repo } = sandbox
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const gitHub = await GitHub.start(sandbox)
  await sandbox.run(['pr'])
  const branch = gitHub.pullRequests[0].headRefName
  const folder = `${sandbox.root}/reviewer`
  repo.git('clone', '--quiet', '--branch', branch, gitHub.remote.path, folder)
  const reviewer = sandbox.repositoryAt(folder)
  const push = (file: string) => {
    reviewer.write(file, 'theirs\n')
    reviewer.commit(`Add ${file}`)
    reviewer.git('push', '--quiet')
  }
  push('first.txt')
  gitHub.comment('ann', 'Why?')
  await sandbox.run(['pr', 'fix'])
  await sandbox.run(['apply'])
  await sandbox.run(['pr', 'status'])
  const deck = await openDeck()

  await expect(deck.button('Push')).toBeHidden()
  await deck.button('#1 Open').click()
  await expect(deck.dialog).toContainText('Others have pushed commits to it')
  await expect(deck.button('Send again')).toBeVisible()
  await deck.button('Merge their commits', deck.dialog).click()
  await expect.poll(() => repo.mergedFiles()).toContain('first.txt')

  await deck.button('#1 Open').click()
  await deck.button('Update the pull request').click()
  await expect(deck.button('Push and update')).toBeEnabled()
  push('second.txt')
  await deck.button('Push and update').click()
  await expect(deck.dialog).not.toContainText('wavedeck sync')
  await deck.button(`Update from origin/${branch}`).click()
  await expect.poll(() => repo.mergedFiles()).toContain('second.txt')
})

test('the sidebar and the header ask once how far a change has come @browser', async ({
  host,
  sandbox,
  openDeck,
}) => {
  test.skip(host !== 'browser', "Only a browser's requests can be watched.")
  await applied(sandbox, [{ id: '01-A', wave: 0 }])
  const deck = await openDeck()
  const { page } = deck
  let requests = 0
  page.on('websocket', (socket) =>
    socket.on('framesent', ({ payload }) => {
      if (payload.includes('"delivery.get"')) requests++
    }),
  )

  await page.reload()
  await expect(deck.button('Land in main')).toBeVisible()
  expect(requests).toBe(1)

  sandbox.repo.git('merge', 'wavedeck/change/add-tags')
  await expect(deck.board).toContainText('Landed in main')
  await expect(page.locator('.sidebar .delivery-badge')).toHaveText('Landed in main')
  expect(requests).toBe(2)
})

test('an agent with only uncommitted work can be landed', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  repo.configure()
  repo.commit()
  agent.setScript('half', 'hold')
  const { worktree } = await json(sandbox, 'spawn', 'Add a draft', '-n', 'half')
  await agent.holding('half')
  const deck = await openDeck()
  await deck.page.getByText('Add a draft').first().click()

  sandbox.repositoryAt(worktree).write('draft.txt', 'draft\n')
  await expect(deck.button('Land in main')).toBeVisible()
  await json(sandbox, 'kill', 'half')
  await expect(deck.button('Land in main')).toBeEnabled()
  await deck.button('Land in main').click()
  await deck.button('Land what there is', deck.dialog).click()
  await deck.button('Done').click()
  expect(repo.git('show', 'main:draft.txt')).toBe('draft')
})
