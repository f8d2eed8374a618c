import { expect, test } from 'vitest'
import { findProgram } from '../system/environment'
import { BRANCH, openDeck } from './testing/deck'
import { shell } from './testing/shell'

async function open(plan = [[1, 'A']]) {
  const deck = openDeck({ plan })
  const { repository } = deck
  repository.write('notes.txt', 'private\n')
  repository.run('stash', 'push', '--message', 'mine')
  const stashes = () => repository.run('stash', 'list', '--format=%H %gs')
  const before = stashes()
  await deck.call('run.start')
  return { deck, repository, expectKept: () => expect(stashes()).toBe(before) }
}

test("an agent can neither take nor drop the user's stash, whichever Git it calls", async () => {
  const { deck, repository, expectKept } = await open()
  const agent = await deck.agent('A')
  const actions = ['stash', 'stash pop', 'stash apply', 'stash drop', 'stash clear']
  for (const git of ['git', 'git -C . --no-pager', findProgram('git', repository.environment, '/')])
    shell(agent, actions.map((action) => `${git} ${action} || true`).join('\n'))
  for (const command of ['checkout stash@{0} --', 'checkout stash --', 'restore --source=stash'])
    shell(agent, `git ${command} notes.txt || true`)
  agent.finish()
  expect(await deck.ended()).toEqual({ A: 'finished' })
  expect(repository.run('show', `${BRANCH}:notes.txt`)).toBe('start')
  expectKept()
})

test('each agent gets its own stashed work back', async () => {
  const { deck, repository, expectKept } = await open([
    [1, 'A'],
    [1, 'B'],
  ])
  const agents = [await deck.agent('A'), await deck.agent('B')]
  for (const agent of agents)
    shell(agent, `echo ${agent.task} | tee new.txt >> notes.txt; git stash -u; test ! -e new.txt`)
  expectKept()
  repository.run('gc', '--quiet', '--prune=now')
  for (const agent of agents) {
    expect(shell(agent, 'git show stash@{0}:notes.txt')).toBe(`start\n${agent.task}\n`)
    expect(
      shell(agent, 'mkdir sub; cd sub; git stash pop -q; git stash list; cat ../new.txt'),
    ).toBe(`${agent.task}\n`)
  }
  expect(repository.run('for-each-ref', 'refs/wavedeck/stashes')).toBe('')
})

test("a hook of the agent's commit, and another repository, stash as usual", async () => {
  const { deck, repository, expectKept } = await open()
  repository.hook('pre-commit', 'git stash create')
  const agent = await deck.agent('A')
  shell(agent, 'echo more >> notes.txt; git commit -qam "Mention git stash"')
  const other = 'git init -q "$HOME/other"; cd "$HOME/other"; git commit -q --allow-empty -m Start'
  shell(agent, `${other}; touch a; git stash -u; git rev-parse --verify refs/stash`)
  expectKept()
})

test('work that is left in the stash is named in the verdict and the summary', async () => {
  const { deck, repository } = await open([
    [1, 'A'],
    [1, 'B'],
  ])
  const [forgets, applies] = [await deck.agent('A'), await deck.agent('B')]
  shell(forgets, 'echo half | tee half.txt >> notes.txt; git stash -u')
  shell(applies, 'echo whole > whole.txt; git stash -u; git stash apply')
  for (const agent of [forgets, applies]) agent.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })

  const { text } = (await deck.task('A')).verdict
  expect(text).toMatch(/left edits to notes\.txt.*half\.txt in `git stash`/)
  expect((await deck.task('B')).verdict.text).not.toContain('stash')
  expect(JSON.stringify(await deck.call('summary.get', { since: null }))).toContain('half.txt')
  repository.run('stash', 'apply', /with (\w+)\.$/.exec(text)[1])
  expect(repository.read('half.txt')).toBe('half\n')
})
