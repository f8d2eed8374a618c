import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openDeck } from './testing/deck'

const SECRET = 'made-up-4f1c9a77d2e0'
const COMMIT_IT = 'cp .env keys.txt; git add keys.txt; git commit -qm Keys'

const shell = ({ launch }, script) =>
  String(execFileSync('sh', ['-ec', script], { cwd: launch.cwd, env: launch.environment }))
const fileOf = ({ launch }, name) => path.join(launch.cwd, name)
const keysOf = (agent) => fs.readFileSync(fileOf(agent, 'keys.txt'), 'utf8')

/** An agent that has run `script`, and is still in its turn. */
async function start(script, gate = {}) {
  const deck = openDeck({
    files: { '.gitignore': '.env\n' },
    config: { worktree: { copy: ['.env'] }, gate: { max_rounds: 1, ...gate } },
  })
  deck.repository.write('.env', `PAY_SECRET=${SECRET}\n`)
  const at = await deck.spawn('fix')
  const agent = await deck.agent('fix')
  shell(agent, script)
  return { deck, at, agent }
}

/** Every object that `git push --mirror` gives to a new remote. */
function mirrored({ repository: { home, run } }) {
  const remote = fs.mkdtempSync(path.join(home, 'mirror-'))
  run('init', '--bare', remote)
  run('push', '--mirror', remote)
  return run('--git-dir', remote, 'cat-file', '--batch-all-objects', '--batch')
}

function prune({ repository: { run } }) {
  run('reflog', 'expire', '--expire-unreachable=now', '--all')
  run('gc', '--prune=now')
}

const ENDS = {
  'fails the gate': async ({ agent }) => agent.finish(),
  'gives up': async ({ agent }) => agent.endTurn('Cannot do: it is too hard'),
  'is stopped': ({ deck, at }) => deck.call('task.kill', { ...at, force: false }),
}
const CASES = Object.keys(ENDS).flatMap((end) => [
  [end, 'a file', 'cp .env keys.txt'],
  [end, 'a commit', COMMIT_IT],
])

test.each(CASES)(
  'an agent that %s with a secret in %s: no ref has it, and the trash gives it back',
  async (end, _where, script) => {
    const { deck, at, agent } = await start(script)
    await ENDS[end]({ deck, at, agent })
    await deck.ended(at)
    expect(mirrored(deck)).not.toContain(SECRET)

    await deck.call('task.remove', at)
    expect(mirrored(deck)).not.toContain(SECRET)
    prune(deck)
    const objects = deck.repository.run('cat-file', '--batch-all-objects', '--batch')
    expect(objects).not.toContain(SECRET)

    await deck.call('trash.restore', at)
    expect(keysOf(agent)).toContain(SECRET)
    expect(mirrored(deck)).not.toContain(SECRET)
  },
)

test('only the commits from the secret on are undone, and a secret that was removed again is in no ref', async () => {
  const { deck, at, agent } = await start(
    `echo a > a; git add a; git commit -qm Sound; ${COMMIT_IT}; git rm -q keys.txt; echo later > b; git add b; git commit -qm Mend`,
  )
  agent.endTurn('Shall I go on?')
  await deck.reaches('fix', 'question', at.change)
  expect(shell(agent, 'git log -1 --format=%s; git status --short')).toBe('Sound\n?? b\n')
  const pushed = mirrored(deck)
  expect(pushed).not.toContain(SECRET)
  expect(pushed).toContain('later')
})

test('a rewind sets a secret aside, and gives it back after Git has pruned it', async () => {
  const { deck, at, agent } = await start(COMMIT_IT)
  await deck.call('snapshot.rewind', { ...at, snapshot: 1 })
  expect(fs.existsSync(fileOf(agent, 'keys.txt'))).toBe(false)
  expect(mirrored(deck)).not.toContain(SECRET)

  prune(deck)
  const { id } = (await deck.call('snapshot.list', at)).at(-1)
  await deck.call('snapshot.rewind', { ...at, snapshot: id })
  expect(keysOf(agent)).toContain(SECRET)
  expect(mirrored(deck)).not.toContain(SECRET)
})

test('a snapshot in a bundle outlasts its record, and goes when the trash is emptied', async () => {
  const { deck, at, agent } = await start('cp .env keys.txt')
  await deck.call('task.kill', { ...at, force: false })
  await deck.ended(at)
  await deck.call('task.remove', at)
  prune(deck)
  const files = (ending) =>
    fs
      .readdirSync(deck.store.file('tasks'), { recursive: true })
      .filter((file) => ending.test(file))
      .map((file) => path.join(deck.store.file('tasks'), file))
  for (const file of files(/record\.json(\.bak)?$/)) fs.writeFileSync(file, '')
  await deck.crash()

  await deck.call('trash.restore', at)
  expect(keysOf(agent)).toContain(SECRET)
  await deck.call('task.remove', at)
  expect(files(/\.bundle$/)).not.toEqual([])
  await deck.call('trash.delete', at)
  expect(files(/\.bundle$/)).toEqual([])
})

test.each([
  ['a copied file', 'git stash -q --all', '.env'],
  ['a tracked file', 'cat .env >> notes.txt; touch new; git stash -qu', 'notes.txt'],
])('a secret of %s in the stash is in no ref, and can be popped', async (_what, script, file) => {
  const { deck, at, agent } = await start(script)
  agent.endTurn('Shall I go on?')
  await deck.reaches('fix', 'question', at.change)
  expect(mirrored(deck)).not.toContain(SECRET)
  expect(shell(agent, `git stash pop -q; cat ${file}`)).toContain(SECRET)
})

test('work that a hook refuses, or that has a huge file, leaves no secret in a ref', async () => {
  for (const script of ['touch refuse', 'head -c 2000000 /dev/zero > huge']) {
    const { deck, at, agent } = await start(`cp .env keys.txt; ${script}`, { max_file_mb: 1 })
    deck.repository.hook('pre-commit', 'test ! -e refuse')
    agent.finish()
    expect(await deck.ended(at)).toEqual({ fix: 'failed' })
    expect(mirrored(deck)).not.toContain(SECRET)
  }
})

test('landing, or going on with another agent, commits no secret that was left in the worktree', async () => {
  const { deck, at, agent } = await start('true')
  agent.finish()
  await deck.ended(at)
  shell(agent, 'cp .env keys.txt')
  const named = 'PAY_SECRET in keys.txt'
  await expect(deck.call('delivery.land', at)).rejects.toThrow(named)
  await expect(deck.spawn('next', { continueFrom: 'fix' })).rejects.toThrow(named)
  expect(mirrored(deck)).not.toContain(SECRET)
  expect(keysOf(agent)).toContain(SECRET)
})
