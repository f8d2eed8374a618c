import { CHANGE, expect } from '../support/fixtures'
import { test } from './deck'

test('a run is drawn as it goes, and can be read later @browser', async ({ sandbox, openDeck }) => {
  const { repo, agent } = sandbox
  const config = {
    subagent: { max_concurrent: 2 },
    gate: { checks: { test: `[ ! -e 04-LAST.txt ] || { ${agent.holdCommand('gate')}; }` } },
  }
  repo.plan(
    [
      { id: '01-SLOW', wave: 1, script: 'hold' },
      { id: '02-FAST', wave: 1, script: 'hold' },
      { id: '03-QUEUED', wave: 1 },
      { id: '04-LAST', wave: 2, dependencies: ['02-FAST'] },
    ],
    { config },
  )
  const deck = await openDeck()
  const { page } = deck
  const row = (id: string) => deck.board.locator(`[role=option][data-key="${id}"]`)
  const expectPhase = (id: string, phase: string) =>
    expect(row(id).locator('.phase').last()).toHaveAttribute('data-phase', phase)
  const legend = page.getByRole('group', { name: 'Time in each phase' })

  await deck.showView('Timeline')
  await expect(deck.board).toContainText('No run is recorded yet')
  await deck.run()

  await test.step('bars follow the run', async () => {
    await expectPhase('01-SLOW', 'working')
    await expectPhase('03-QUEUED', 'queued')
    await expect(row('04-LAST')).toContainText('Waits for 02-FAST')
    await expect(legend).not.toHaveText(await legend.textContent())
  })

  await test.step('a click or an arrow selects a task', async () => {
    await row('02-FAST').click()
    await expect(deck.scoring).toContainText('Build 02-FAST')
    await page.keyboard.press('ArrowUp')
    await expect(deck.scoring).toContainText('Build 01-SLOW')
    await expect(legend).toContainText('01-SLOW')
  })

  await test.step('a pause is time spent waiting for you', async () => {
    await agent.holding('01-SLOW')
    await deck.command('pause the task')
    await expectPhase('01-SLOW', 'waiting')
    await deck.command('resume the task')
    agent.release('02-FAST')
    await expect(deck.board).toContainText('2 of 4 merged')
    agent.release('01-SLOW')
    await expectPhase('04-LAST', 'gate')
    agent.release('gate')
    await expectPhase('04-LAST', 'merge')
    await expect(deck.board).toContainText('4 of 4 merged')
  })

  await test.step('the critical path is the slow task, not the dependency', async () => {
    await deck.button('Critical path: 2 tasks').click()
    await expect(deck.board.getByRole('option').locator('code')).toHaveText(['01-SLOW', '04-LAST'])
  })

  await test.step('the command line reads the same from the records', async () => {
    await deck.command('close this project')
    await expect(deck.button('Try the demo')).toBeVisible()
    const { criticalPath, tasks } = JSON.parse(
      (await sandbox.run(['timeline', CHANGE, '--json'])).stdout,
    )
    expect(criticalPath).toEqual(['01-SLOW', '04-LAST'])
    const phases = tasks.map(({ spans }) => spans.map(({ phase }) => phase).join(' '))
    expect(phases[0]).toMatch(/working waiting working gate merge$/)
    expect(phases[2]).toBe('queued working gate merge')
  })
})
