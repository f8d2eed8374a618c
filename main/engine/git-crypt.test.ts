import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { findProgram } from '../system/environment'
import { BARE_ENVIRONMENT } from '../system/testing/scratch'
import { BRANCH, eventually, openDeck } from './testing/deck'
import { shell } from './testing/shell'

const withCrypt = test.skipIf(!process.env.CI && !findProgram('git-crypt', BARE_ENVIRONMENT, '/'))
const LINES = 'one\n2\n3\n4\nfive\n'
const FILE = "my vault's.txt"

function open(ids, gate = {}) {
  const deck = openDeck({ plan: ids.map((id) => [1, id]), config: { gate } })
  deck.repository.run('crypt', 'init')
  deck.repository.commit({
    '.gitattributes': '*vault* filter=git-crypt diff=git-crypt\n',
    [FILE]: LINES,
    'plain.txt': LINES,
  })
  return deck
}

withCrypt('agents and checks read encrypted files, and two edits of one merge', async () => {
  const deck = open(['A', 'B'], { checks: { test: 'grep -qx 3 *vault*' } })
  const { repository } = deck
  repository.hook('post-checkout', 'cat *vault* >> "$HOME/seen"')
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  shell(a, 'sed -i.old s/one/1/ *vault* plain.txt; rm *.old')
  shell(b, 'sed -i.old s/five/5/ *vault* plain.txt; rm *.old')
  for (const agent of [a, b]) agent.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
  expect(repository.run('cat-file', 'blob', `${BRANCH}:${FILE}`)).toMatch(/^\0GITCRYPT/)
  expect(fs.readFileSync(path.join(repository.home, 'seen'), 'utf8')).toContain(LINES)

  await deck.call('delivery.land')
  for (const file of [FILE, 'plain.txt']) expect(repository.read(file)).toBe('1\n2\n3\n4\n5\n')
})

withCrypt('a conflict in an encrypted file reaches the agent as plain text', async () => {
  const deck = open(['A', 'B'])
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish({ [FILE]: 'a\n' })
  await deck.reaches('A', 'finished')
  b.finish({ [FILE]: 'b\n' })
  await eventually(() => b.heard.length > 1)
  expect(shell(b, 'cat *vault*')).toMatch(/^<{7} ours\nb\n={7}\na\n>{7} theirs\n$/)
  b.finish({ [FILE]: 'a and b\n' })
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
  expect(deck.repository.run('cat-file', '--filters', `${BRANCH}:${FILE}`)).toBe('a and b')
})

withCrypt('without the key, no agent starts', async () => {
  const deck = open(['A'])
  fs.rmSync(deck.repository.at('.git/git-crypt'), { recursive: true })
  await expect(deck.call('run.start')).rejects.toThrow('cannot decrypt')
  expect(deck.starts()).toEqual([])
})

withCrypt(
  'a locked repository runs, and commits nothing in plain text that must be encrypted',
  async () => {
    const deck = open(['A', 'B'], { max_rounds: 1 })
    deck.repository.run('crypt', 'export-key', '../key')
    deck.repository.run('crypt', 'lock')
    await deck.call('run.start')
    const [a, b] = [await deck.agent('A'), await deck.agent('B')]
    a.finish()
    b.finish({ 'new-vault': 'plain\n' })
    expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed' })
    expect((await deck.task('B')).reason.text).toContain('git-crypt unlock')
    expect(deck.repository.run('log', '--branches', '--oneline', '--', 'new-vault')).toBe('')

    deck.repository.run('commit', '--all', '--message', 'Save the statuses')
    deck.repository.run('crypt', 'unlock', '../key')
    await deck.call('run.start')
    const again = await deck.agent('B')
    expect(shell(again, 'cat my*')).toBe(LINES)
    again.finish()
    expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
    expect(deck.repository.run('cat-file', 'blob', `${BRANCH}:new-vault`)).toMatch(/^\0GITCRYPT/)
  },
)
