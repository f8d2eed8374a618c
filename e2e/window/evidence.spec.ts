import fs from 'node:fs'
import path from 'node:path'
import { expect } from '../support/fixtures'
import { test } from './deck'

test('ticked boxes with a failed check are no pass, and a rerun or a new commit replaces the evidence @quick', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const mended = path.join(sandbox.root, 'mended')
  const items = ['Implement `<b>save</b>`', `Unit tests pass (verify: \`test -e ${mended}\`)`]
  repo.write('lint.sh', 'true\n')
  const tasks = [{ id: 'STORE', wave: 0, items, script: 'echo : > lint.sh' }]
  repo.plan(tasks, { config: { gate: { max_rounds: 1, checks: { lint: 'sh lint.sh' } } } })
  const deck = await openDeck()
  await deck.card('STORE').click()
  await deck.run()
  await deck.expectState('STORE', 'failed')

  await expect(deck.section('Score')).toContainText('100 with 80 needed')
  await expect(deck.proof('Checks')).toContainText('Failed')
  await expect(deck.card('STORE')).toContainText('Fell short in round 1')
  await expect(deck.card('STORE').getByRole('img', { name: 'Score' })).toBeHidden()
  await expect(deck.section('Rounds')).not.toContainText('score 100')
  await expect(deck.item('Implement').locator('code')).toHaveText('<b>save</b>')
  await expect(deck.scoring).not.toContainText(/`|verify:/)
  await expect(deck.card('STORE').getByRole('img', { name: '1 flag' })).toBeVisible()
  await expect(deck.section('Flags')).toContainText('lint.sh')

  await test.step('the last run counts, and the earlier one stays', async () => {
    fs.writeFileSync(mended, '')
    await deck.button('Run again', deck.item('Unit tests')).click()
    await expect(deck.item('Unit tests')).toContainText('exit 0')
    await deck.showInPanel('Checks')
    await expect(deck.section('Round 1')).toContainText(/exit 1.*earlier.*exit 0/)
  })

  await test.step('a newer commit outdates the round', async () => {
    agent.setScript('STORE', 'echo more > more.txt')
    const checks = { slow: `test ! -e more.txt || { ${agent.holdCommand('check')}; }` }
    repo.configure({ gate: { checks } })
    await expect(deck.scoring.getByRole('note')).toContainText('the checks have changed')
    await deck.button('Run again').last().click()
    await expect(deck.dialog).toContainText('more.txt')
    await deck.allow()
    await deck.button('Run task').click()
    await agent.holding('check')
    await expect(deck.scoring.getByRole('note')).toContainText('the task is at another commit now')

    agent.release('check')
    await deck.expectState('STORE', 'finished')
    await expect(deck.section('Round 2')).toContainText('slow')
    await expect(deck.scoring.getByRole('note')).toBeHidden()
    await expect(deck.scoring.getByText('Merged into the change', { exact: true })).toHaveCount(1)
  })
})

test('a check that already fails starts no agent, until the user says to run anyway', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const said = path.join(sandbox.root, 'said')
  fs.writeFileSync(said, 'first look')
  const checks = { test: `cat ${said}; test -e STORE.txt` }
  repo.plan([{ id: 'STORE', wave: 0, script: 'hold' }], { config: { gate: { checks } } })
  const deck = await openDeck()
  const banner = deck.board.getByRole('region', { name: 'Checks on the change branch' })
  const log = banner.getByRole('button', { name: 'Open the log' })
  await deck.run()

  await expect(banner).toContainText('already fails on the change branch. No agent was started.')
  await log.click()
  await expect(deck.dialog).toContainText('first look')
  await deck.button('Close').click()

  fs.writeFileSync(said, 'second look')
  const firstRun = await log.elementHandle()
  await deck.button('Check again').click()
  await firstRun.waitForElementState('hidden')
  await log.click()
  await expect(deck.dialog).toContainText('second look')
  await deck.button('Close').click()
  expect(agent.starts()).toEqual([])

  await deck.button('Run anyway').click()
  await agent.holding('STORE')
  await expect(deck.board).not.toContainText('No agent was started')
  agent.release('STORE')
  await deck.expectState('STORE', 'finished')
  await expect(banner).toBeHidden()
})

test('a check can be watched as it runs, and the tests that fail on the base can be accepted', async ({
  sandbox,
  openDeck,
}) => {
  const { repo, agent } = sandbox
  const tap = String.raw`printf 'TAP version 13\nok 1 - adds\nnot ok 2 - a leap year\n1..2\n'`
  const checks = { test: `echo "on $((6 * 7))"; ${agent.holdCommand('check')}; ${tap}; exit 1` }
  repo.plan([{ id: 'STORE', wave: 0 }], { config: { gate: { checks } } })
  const deck = await openDeck()
  await deck.run()

  await expect(deck.tab('Checks 1')).toBeVisible()
  await expect(deck.screen).toContainText('on 42')
  await expect(deck.card('STORE')).toContainText(
    'Waits while the checks run on the change branch: Running',
  )
  agent.release('check')

  await expect(deck.board.getByRole('list', { name: 'Failing tests' })).toHaveText('a leap year')
  await deck.button('Accept this failure').click()
  await deck.expectState('STORE', 'finished')
  expect(repo.read('.cc-spec/config.yaml')).toContain('a leap year')
})
