import { execFileSync } from 'node:child_process'
import path from 'node:path'
import { expect, test } from 'vitest'
import { KEY, openScripted, STYLES } from './testing/scripted-deck'

function withKey(scripts = {}, options = {}) {
  const deck = openScripted(scripts, options)
  Object.assign(deck.repository.environment, { DEPLOY_TOKEN: KEY })
  return deck
}

test.each(STYLES)(
  'a prompt or a message that quotes one does not land it with %o',
  async (style) => {
    const deck = withKey({
      fix: ['echo a > a.txt; git add -A; git commit -qm "Use $DEPLOY_TOKEN"'],
    })
    const at = await deck.spawned('fix', { prompt: `Deploy with ${KEY}\nIt is ${KEY}` })
    expect(JSON.stringify(await deck.call('pr.preview', at))).not.toContain(KEY.slice(-16))
    await deck.land({ ...at, ...style })
    expect(deck.git('log', '-p', '--branches')).not.toContain(KEY)
  },
)

test('one that a hand added and removed lands in no way', async () => {
  const deck = withKey()
  const at = await deck.spawned('fix')
  const script = `echo ${KEY} > k; git add k; git commit -qm Oops; git rm -q k; git commit -qm Mend`
  execFileSync('sh', ['-ec', script], {
    cwd: deck.agents[0].launch.cwd,
    env: deck.repository.environment,
  })
  await expect(deck.land({ ...at, merge: true, skipChecks: true })).rejects.toThrow(
    'DEPLOY_TOKEN in k',
  )
  await deck.land(at)
  expect(deck.git('log', '-p', 'main')).not.toContain(KEY)
})

test('one that a check writes into the merged code is neither landed nor merged', async () => {
  const leak = 'if [ -e A.txt ] && [ -e later.txt ]; then echo "$DEPLOY_TOKEN" > notes.txt; fi'
  const deck = withKey({}, { config: { gate: { checks: { leak } } } })
  await deck.run()
  deck.commit({ 'later.txt': '' })
  await expect(deck.land()).rejects.toThrow('DEPLOY_TOKEN in notes.txt')
  await expect(deck.call('delivery.sync')).rejects.toThrow('DEPLOY_TOKEN in notes.txt')
  expect(deck.git('log', '-p', '--branches')).not.toContain(KEY)
})

test("a shared plan pushes neither the user's commit with one, nor an agent's words with one", async () => {
  const deck = withKey(
    { A: ['echo a > a.txt; echo "I used $DEPLOY_TOKEN"'] },
    { config: { lock: { use_git_commit: true } } },
  )
  const remote = path.join(deck.repository.home, 'remote.git')
  deck.git('clone', '--bare', '.', remote)
  deck.git('remote', 'add', 'origin', remote)
  deck.git('fetch', 'origin')
  deck.commit({ 'keys.txt': KEY })
  await deck.run()
  expect((await deck.task('A')).reason.text).toContain('DEPLOY_TOKEN in keys.txt')

  deck.git('rm', 'keys.txt')
  deck.git('commit', '--amend', '--allow-empty', '--no-edit')
  expect(await deck.run()).toEqual({ A: 'finished', B: 'finished' })
  const published = deck.git('-C', remote, 'log', '-p', '--all')
  expect(published).toContain('I used [hidden DEPLOY_TOKEN]')
  expect(published).not.toContain(KEY)
})
