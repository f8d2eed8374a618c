import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { eventually, openDeck } from './testing/deck'

test('an agent whose worktree is still being made is not taken for one that a crash cut short', async () => {
  const deck = openDeck()
  const [reached, release] = ['reached', 'release'].map((name) =>
    path.join(deck.repository.home, name),
  )
  const hook = deck.repository.at('.git/hooks/post-checkout')
  fs.mkdirSync(path.dirname(hook), { recursive: true })
  fs.writeFileSync(
    hook,
    `#!/bin/sh\ntouch '${reached}'; until [ -e '${release}' ]; do sleep 0.02; done\n`,
    { mode: 0o755 },
  )

  const spawning = deck.spawn('slow')
  await eventually(() => fs.existsSync(reached))
  const task = await deck.task('slow', '@slow')
  const { resumed } = await deck.call('fleet.recover')
  fs.writeFileSync(release, '')
  await spawning

  expect(task).toMatchObject({ reason: { code: 'preparing' }, actions: { run: 'underWay' } })
  expect(resumed).toEqual([])
  await deck.agent('slow')
  expect(deck.starts()).toEqual(['slow'])
})

test('a name that is made from the prompt does not end in the middle of a phrase', async () => {
  const prompt = 'Drop accents from slugs and keep digits'
  const { task } = await openDeck().spawn(undefined, { prompt })
  expect(task).toBe('drop-accents-from-slugs')
})
