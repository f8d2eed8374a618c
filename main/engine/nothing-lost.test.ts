import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BRANCH, openDeck } from './testing/deck'

const shell = ({ launch }, script) =>
  String(
    execFileSync('sh', ['-ec', script], {
      cwd: launch.cwd,
      env: launch.environment,
      stdio: 'pipe',
    }),
  )
const read = ({ launch }, file) => fs.readFileSync(path.join(launch.cwd, file), 'utf8')
const has = ({ launch }, file) => fs.existsSync(path.join(launch.cwd, file))

async function turn(deck, at, script) {
  const agent = await deck.agent(at.task)
  shell(agent, script)
  agent.finish()
  await deck.ended(at)
  return agent
}

test('ignored files and edits of copied ones come back from the trash, which then does not expire', async () => {
  const deck = openDeck({
    files: { '.gitignore': '.env\nnotes/\nnode_modules/\n' },
    config: { worktree: { copy: ['.env'] } },
  })
  deck.repository.write('.env', 'PORT=1\n')
  const at = await deck.spawn('one')
  const agent = await turn(
    deck,
    at,
    'echo NEW=1 >> .env; mkdir notes node_modules; echo found > notes/a.md; touch node_modules/x',
  )
  await deck.call('delivery.land', at)
  await deck.call('task.remove', at)
  expect(await deck.call('trash.list')).toMatchObject([{ expiresAt: null }])

  await deck.call('trash.restore', at)
  expect([read(agent, '.env'), read(agent, 'notes/a.md'), has(agent, 'node_modules')]).toEqual([
    'PORT=1\nNEW=1\n',
    'found\n',
    false,
  ])
})

test('the trash of landed work expires if a build made all the rest, and not if work was rewound', async () => {
  const deck = openDeck({ files: { '.gitignore': 'dist/\n' } })
  const [built, rewound] = [await deck.spawn('built'), await deck.spawn('rewound')]
  await turn(deck, built, 'mkdir dist; touch dist/main.js')
  await turn(deck, rewound, '')
  await deck.call('snapshot.rewind', { ...rewound, snapshot: 1 })
  await deck.call('delivery.land', built)
  for (const at of [built, rewound]) await deck.call('task.remove', at)
  const expiring = (await deck.call('trash.list')).filter(({ expiresAt }) => expiresAt)
  expect(expiring.map(({ task }) => task)).toEqual(['built'])
})

test('a rewind past an ignore rule sets aside what it ignored, and undoing it brings that back', async () => {
  const deck = openDeck({ files: { '.gitignore': '*.sqlite\n' } })
  const at = await deck.spawn('one')
  const agent = await turn(
    deck,
    at,
    'echo .env.local >> .gitignore; echo local > .env.local; echo rows > dev.sqlite',
  )
  await deck.call('snapshot.rewind', { ...at, snapshot: 1 })
  expect([has(agent, '.env.local'), has(agent, 'dev.sqlite')]).toEqual([false, true])

  const undo = (await deck.call('snapshot.list', at)).at(-1).id
  await deck.call('snapshot.rewind', { ...at, snapshot: undo })
  expect(read(agent, '.env.local')).toBe('local\n')
})

test('what set-up and test runs leave is not committed, unless the agent has worked on it', async () => {
  const setup = 'mkdir made; echo 1 > made/a; echo 1 > made/b; ln -s /usr node_modules'
  const deck = openDeck({ plan: [[1, 'A']], config: { worktree: { setup } } })
  await deck.call('run.start')
  const script = `echo 2 > made/b; mkdir -p env/lib src/__pycache__; touch env/pyvenv.cfg env/lib/x src/__pycache__/y; printf '\\177ELF' > core; echo text > src/core`
  await turn(deck, { task: 'A' }, script)
  expect(deck.filesOn()).toEqual(['A.txt', 'made/b', 'notes.txt', 'src/core'])
})

test.each([
  ['a new branch', 'git checkout -qb mine; echo 1 > one.txt; git add .; git commit -qm One'],
  ['no branch', 'git checkout -q --detach; echo 1 > one.txt'],
  ["the user's branch", 'git checkout -q release; echo 1 > one.txt'],
  [
    "the user's branch, and commits there",
    'git checkout -q release; echo 1 > one.txt; git add .; git commit -qm One',
  ],
])(
  'an agent that switches to %s has its work brought back, and nothing else',
  async (_where, script) => {
    const deck = openDeck({ plan: [[1, 'A']] })
    const { run, commit } = deck.repository
    run('switch', '-qc', 'release')
    const release = commit({ 'private.txt': '' })
    run('switch', '-q', 'main')
    await deck.call('run.start')
    await turn(deck, { task: 'A' }, script)
    expect(deck.filesOn(BRANCH)).toEqual(['A.txt', 'notes.txt', 'one.txt'])
    expect(run('rev-parse', 'release')).toBe(release)
  },
)

test("a rewind does not reset the user's branch that the agent was left on", async () => {
  const deck = openDeck()
  const { run, commit } = deck.repository
  const at = await deck.spawn('one')
  const agent = await deck.agent('one')
  const tip = commit({ 'later.txt': '' })
  run('switch', '-qc', 'other')
  shell(agent, 'git checkout -q main')
  await deck.call('snapshot.rewind', { ...at, snapshot: 1 })
  expect([run('rev-parse', 'main'), shell(agent, 'git branch --show-current')]).toEqual([
    tip,
    'wavedeck/agent/one\n',
  ])
})

test("the user's strict Git settings do not break a run", async () => {
  const deck = openDeck({
    plan: [[1, 'A']],
    play: (agent) => agent.finish({ 'A.txt': 'one\r\ntwo\n' }),
  })
  for (const setting of [
    'core.safecrlf true',
    'core.autocrlf input',
    'merge.verifySignatures true',
  ])
    deck.repository.run('config', ...setting.split(' '))
  expect(await deck.run()).toEqual({ A: 'finished' })
  await deck.call('delivery.land')
  expect(deck.filesOn('main')).toContain('A.txt')
})
