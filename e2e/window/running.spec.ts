import { expect, isAlive } from '../support/fixtures'
import { test } from './deck'

test('nothing runs before consent, which is asked again after a change @browser @quick', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const tasks = [
    { id: 'STORE', wave: 0, script: 'hold', items: ['Implement it (verify: `test -f STORE.txt`)'] },
    { id: 'PICKER', wave: 1 },
  ]
  repo.plan(tasks, { config: { gate: { checks: { unit: 'echo  one\t# \u202Eowt' } } } })
  const deck = await openDeck()
  const item = (text: string) => deck.dialog.getByRole('listitem').filter({ hasText: text })

  await test.step('the exact commands are shown, and Cancel runs nothing', async () => {
    await deck.button('Run').click()
    await expect(item('agent.sh')).toContainText('New')
    await expect(item('test -f STORE.txt')).toContainText('New')
    expect(await item('unit').locator('code').textContent()).toBe('echo  one\\t# U+202Eowt')
    await deck.button('Cancel').click()
    await expect(deck.button('Run')).toBeEnabled()
    expect(agent.starts()).toEqual([])
  })

  await test.step('a command that changes in mid-run pauses the run', async () => {
    await deck.run()
    await agent.holding('STORE')
    const marker = repo.file('../changed-check-ran')
    repo.configure({ gate: { checks: { unit: `touch '${marker}'` } } })
    await expect(deck.button('Resume', deck.board)).toBeVisible()
    agent.release('STORE')

    await deck.button('Resume', deck.board).click()
    await expect(item('changed-check-ran')).toContainText('New')
    await expect(item('agent.sh')).toContainText('Allowed before')
    expect(repo.exists(marker)).toBe(false)

    await deck.allow()
    await deck.expectState('PICKER', 'finished')
    expect(repo.exists(marker)).toBe(true)
  })
})

test('a change and a task are run, paused and stopped', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  repo.plan([
    { id: 'API', wave: 1, script: 'hold' },
    { id: 'PICKER', wave: 1, script: 'hold' },
    { id: 'REPORT', wave: 2, dependencies: ['API'] },
  ])
  const deck = await openDeck()
  const status = deck.page.getByRole('status', { name: 'Status' })
  const isRunning = (task: string) => isAlive(agent.starts(task).at(-1).pid)

  await test.step('run', async () => {
    await deck.expectBlocked(deck.button('Stop'), 'not running')
    await deck.run()
    await agent.holding('API')
    await agent.holding('PICKER')
    await expect(status).toHaveText('2 working')
    await expect(deck.tab('API').getByRole('img', { name: 'Running' })).toBeVisible()
    await expect(deck.card('REPORT')).toContainText('API')
  })

  await test.step('a card shows its tab, and cannot move while it is under way', async () => {
    await deck.card('PICKER').click()
    await expect(deck.tab('PICKER')).toHaveAttribute('aria-selected', 'true')
    await deck.page.keyboard.press('Shift+ArrowRight')
    await expect(deck.alert).toContainText('PICKER is under way')
    await deck.button('Dismiss').click()
    // A busy page may miss the start of a drag.
    await expect(async () => {
      await deck.card('API').dragTo(deck.wave('New wave'))
      await expect(deck.alert).toContainText('API is under way', { timeout: 5000 })
    }).toPass({ timeout: 30_000 })
  })

  await test.step('pause and resume the change', async () => {
    await deck.button('Pause').click()
    await expect(status).toHaveText('2 paused')
    await deck.button('Resume', deck.board).click()
    await expect(status).toHaveText('2 working')
  })

  await test.step('pause, resume and stop one task', async () => {
    await deck.card('PICKER').click()
    await deck.button('Pause task').click()
    await deck.expectState('PICKER', 'paused')
    await deck.button('Resume', deck.scoring).click()
    await deck.expectState('PICKER', 'running')
    await deck.button('Stop task').click()
    await deck.expectState('PICKER', 'pending')
    await expect.poll(() => isRunning('PICKER')).toBe(false)
    expect(isRunning('API')).toBe(true)
  })

  await test.step('stop the change', async () => {
    await deck.button('Stop').click()
    await expect(status).toHaveText('No agent is working')
    await expect.poll(() => isRunning('API')).toBe(false)
  })

  await test.step('run one task, then the rest', async () => {
    agent.release('API', 'PICKER')
    await deck.button('Run task').click()
    await deck.expectState('PICKER', 'finished')
    await deck.expectState('API', 'pending')
    await deck.button('Run').click()
    await expect(deck.board).toContainText('3 of 3 merged')
    expect(repo.mergedFiles()).toEqual(
      expect.arrayContaining(['API.txt', 'PICKER.txt', 'REPORT.txt']),
    )
  })
})

test('tasks that a failure blocked are offered to run, once the run has ended without them', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  repo.plan(
    [
      { id: 'API', wave: 1, script: 'exit 0' },
      { id: 'PICKER', wave: 2, script: 'exit 0' },
      { id: 'REPORT', wave: 3 },
    ],
    { config: { gate: { max_rounds: 1 } } },
  )
  const deck = await openDeck()
  async function rework(task: string) {
    await deck.expectState(task, 'failed')
    await expect(deck.button('Stop', deck.board)).toBeDisabled()
    agent.setScript(task, 'hold')
    await deck.card(task).click()
    await deck.button('Rework').click()
    await deck.dialog.getByRole('textbox').fill('Write the file')
    await deck.button('Send back').click()
    await agent.holding(task)
  }
  await expect(deck.card('API')).toContainText('Ready to run')
  await expect(deck.board).not.toContainText('will not start')
  await deck.run()

  await test.step('on the board and in the inbox, after the fix', async () => {
    await rework('API')
    agent.release('API')
    await expect(deck.board).toContainText('The run has ended. PICKER is ready, but will not start')
    await expect(deck.button('Run the rest', deck.board)).toBeEnabled()
    expect((await sandbox.run(['inbox'])).stdout).toContain('PICKER can start now')
    await deck.command('inbox')
    await expect(deck.inbox).toContainText('PICKER is ready')
    await deck.button('Run the rest', deck.inbox).click()
    await expect(deck.inbox).not.toContainText('PICKER is ready')
    await deck.needsYou.getByRole('button', { name: 'PICKER' }).click()
  })

  await test.step('while the fix is still under way', async () => {
    await rework('PICKER')
    await expect(deck.board).toContainText('REPORT is not part of this run')
    await deck.button('Run the rest').click()
    await expect(deck.board).not.toContainText('will not start')
    agent.release('PICKER')
    await deck.expectState('REPORT', 'finished')
  })
})
