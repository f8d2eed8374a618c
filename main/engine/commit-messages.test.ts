import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { openScripted, STYLES } from './testing/scripted-deck'

const rule = (pattern) =>
  `head -1 "$1" | grep -Eq '${pattern}' || { echo 'Against the rule'; exit 1; }`

test.each(STYLES)('a commit-msg hook is obeyed with %o, at no cost of a round', async (style) => {
  const deck = openScripted({
    B: ['echo b > b.txt; git add -A; git commit -q --no-verify -m "Add B"'],
  })
  deck.repository.hook('commit-msg', rule('^(Merge .* into |(feat|fix): [a-z])'))
  const base = deck.git('rev-parse', 'main')
  await deck.run()
  expect(deck.agents.map(({ heard }) => heard.length)).toEqual([1, 1])
  await deck.land(style)
  for (const subject of deck.log(`${base}..main`))
    expect(subject).toMatch(/^(Merge .* into |feat: [a-z])/)
})

test('conventional history is followed without a hook', async () => {
  const deck = openScripted()
  for (const subject of ['feat: a', 'fix(cart): b', 'chore: c'])
    deck.git('commit', '--allow-empty', '-m', subject)
  await deck.land(await deck.spawned('fix', { prompt: 'Fix the total.' }))
  expect(deck.log('main~..main')).toEqual(['fix: fix the total'])
})

test('a rule that nothing meets goes to a person, and a template meets it with no agent', async () => {
  const deck = openScripted()
  deck.repository.hook('commit-msg', rule('^SHOP-1 '))
  const at = await deck.spawned('fix')
  const { reason, rounds } = await deck.task('fix', at.change)
  expect([reason.text, rounds]).toEqual([
    expect.stringMatching(/Against the rule[^]*commit\.template/),
    [],
  ])

  deck.configure({ commit: { template: 'SHOP-1 {{summary}} ({{id}})' } })
  await deck.call('task.run', at)
  await deck.ended(at)
  await deck.land(at)
  expect([deck.log('main~..main'), deck.starts()]).toEqual([['SHOP-1 do it (fix)'], ['fix']])
  expect(deck.agents[0].heard).toHaveLength(1)
})

test('a signer that fails goes to a person, and what lands is signed', async () => {
  const deck = openScripted({}, { play: undefined })
  const key = path.join(deck.repository.home, 'key')
  for (const setting of [
    ['commit.gpgSign', 'true'],
    ['gpg.format', 'ssh'],
    ['user.signingKey', key],
  ])
    deck.git('config', ...setting)
  await expect(deck.spawn('fix')).rejects.toThrow('set to sign commits')

  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key])
  const at = await deck.spawn('fix')
  const agent = await deck.agent('fix')
  const { cwd, environment: env } = agent.launch
  execFileSync(
    'sh',
    ['-ec', 'echo a > a.txt; git add -A; git commit -q --no-gpg-sign -m Unsigned'],
    { cwd, env },
  )
  fs.renameSync(key, `${key}.away`)
  agent.finish()
  await deck.ended(at)
  const { reason, rounds } = await deck.task('fix', at.change)
  expect([reason.text, rounds]).toEqual([expect.stringContaining('signing key'), []])

  fs.renameSync(`${key}.away`, key)
  await deck.call('task.run', at)
  await deck.ended(at)
  await deck.land({ ...at, merge: true })
  for (const commit of ['main', 'main~'])
    expect(deck.git('cat-file', 'commit', commit)).toContain('gpgsig')
  expect(agent.heard).toHaveLength(1)
})

test('a hook that prepares a message does so once', async () => {
  const deck = openScripted()
  deck.repository.hook('prepare-commit-msg', 'echo "SHOP-1 $(cat "$1")" > "$1"')
  const at = await deck.spawned('fix')
  const base = deck.commit({ 'other.txt': '' })
  await deck.land(at)
  expect(deck.log(`${base}..main`)).toEqual(['SHOP-1 Do it'])
})
