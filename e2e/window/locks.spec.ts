import os from 'node:os'
import { shareThroughRemote } from '../commands/machines'
import { Client } from '../support/client'
import { expect } from '../support/fixtures'
import { test } from './deck'

test('an idle board shows which host has a task, and can take its lock', async ({
  sandbox,
  openDeck,
}, testInfo) => {
  const script = 'case $PWD in *other-state*) hold ;; esac'
  const tasks = [
    { id: '01-STORE', wave: 1 },
    { id: '02-PICKER', wave: 2, script },
    { id: '03-DOCS', wave: 3 },
  ]
  sandbox.repo.plan(tasks, { config: { lock: { use_git_commit: true } } })
  const { first, clone } = shareThroughRemote(sandbox)
  const there = clone('other').apply()
  await (await Client.open(sandbox)).approve()
  await sandbox.agent.holding('02-PICKER')

  const deck = await openDeck()
  const card = deck.card('02-PICKER')
  await expect(card.locator('.lock-mark')).toHaveText(os.hostname())
  await expect(card).toContainText(/Locked by agent-\w+ on .* since \d{4}/)
  await expect(deck.card('01-STORE').getByRole('img', { name: 'Merged' })).toBeVisible()

  await card.hover()
  await card.getByRole('button', { name: /Actions/ }).click()
  const take = deck.page.getByRole('menuitem', { name: 'Take the lock' })
  await expect(take).toBeVisible()
  await deck.page.screenshot({ path: testInfo.outputPath('locked.png') })
  await take.click()
  expect(await there.finished).toMatchObject({ code: 0 })
  expect(first.starts().map(({ task }) => task)).toEqual(['02-PICKER'])
  await expect(card.locator('.lock-mark')).toBeHidden()
})
