import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { planOf } from '../specs/testing/fixtures'
import { scratchFolder } from '../system/testing/scratch'
import { BRANCH, eventually, heldCheck, openDeck, PLAN_FILE } from './testing/deck'

const ONE = [[1, 'A']]
const finishes = (agent) => agent.finish()
const gateOf = (checks, more = {}) => ({ gate: { max_rounds: 1, checks }, ...more })
const shell = (agent, script) =>
  execFileSync('sh', ['-c', script], {
    cwd: agent.launch.cwd,
    env: agent.launch.environment,
    stdio: 'pipe',
  })
const failureOf = async (deck, id = 'A') => (await deck.task(id)).rounds.at(-1).failures.join()

test("a task must not break an earlier task's command, whether it was built on it or beside it", async () => {
  const plan = planOf([
    [1, 'A'],
    [1, 'B'],
    [2, 'C'],
  ]).replace('Do it', 'Do it (verify: `test -e notes.txt`)')
  const deck = openDeck({ plan, config: gateOf({}) })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish()
  await deck.reaches('A', 'merged')
  b.finish({ 'notes.txt': null })
  await deck.ended()
  await deck.call('task.run', { task: 'C' })
  ;(await deck.agent('C')).finish({ 'notes.txt': null })
  await deck.ended()
  for (const id of ['B', 'C']) expect(await failureOf(deck, id)).toContain('which breaks A')
})

test('what a formatter rewrites is committed, and a timestamp is not', async () => {
  const formatted = openDeck({
    plan: ONE,
    config: gateOf({ format: 'sed -i s/done/DONE/ *.txt' }),
    play: finishes,
  })
  expect(await formatted.run()).toEqual({ A: 'finished' })
  expect(formatted.repository.run('show', `${BRANCH}:A.txt`)).toBe('DONE')

  const stamped = openDeck({
    plan: ONE,
    config: gateOf({ stamp: 'echo $$ >> notes.txt' }),
    play: finishes,
  })
  expect(await stamped.run()).toEqual({ A: 'finished' })
  expect(stamped.repository.run('show', `${BRANCH}:notes.txt`)).toBe('start')
})

test('a check sees what an earlier one built from the same code, and nothing older', async () => {
  const checks = { build: 'mkdir out && cp *.txt out/', test: 'test -e out/notes.txt' }
  const options = { plan: ONE, files: { '.gitignore': 'out/\n' }, config: gateOf(checks) }
  expect(await openDeck({ ...options, play: finishes }).run()).toEqual({ A: 'finished' })
  const deck = openDeck({
    ...options,
    play: (agent) => agent.finish({ 'notes.txt': null, 'A.txt': '' }),
  })
  await deck.run()
  expect(await failureOf(deck)).toContain('test -e out/notes.txt')
})

test.each([
  ['reads no source', 'cp deps.lock out/', 'A.txt', 1],
  ['reads a file that changes', 'cp notes.txt out/', 'notes.txt', 2],
])(
  'a set-up that %s runs as often as it must in a clean checkout',
  async (_what, step, file, count) => {
    const log = path.join(scratchFolder(), 'log')
    const setup = `echo "$WAVEDECK_TASK_ID" >> '${log}'; mkdir out; ${step}`
    const config = gateOf(
      { test: 'test -d out && test ! -e out/left && touch out/left' },
      { worktree: { setup } },
    )
    const deck = openDeck({
      plan: ONE,
      files: { '.gitignore': 'out/\n', 'deps.lock': '1' },
      config,
      play: (agent) => agent.finish({ [file]: 'new' }),
    })
    expect(await deck.run()).toEqual({ A: 'finished' })
    expect(fs.readFileSync(log, 'utf8').match(/^checks/gm)).toHaveLength(count)
  },
)

test.each([
  ['a variable', {}, (root) => ({ SOURCE: `${root}/src` }), 'grep -q good "$SOURCE/mode.py"'],
  [
    'a linked workspace',
    (root) => ({ setup: `ln -s '${root}/node_modules' node_modules` }),
    () => ({}),
    'grep -q good node_modules/@app/src/mode.py',
  ],
  [
    'an editable install',
    {},
    (root) => ({ PATH: `${root}/.venv/bin:${process.env.PATH}` }),
    'python3 -c "import mode; assert mode.good"',
  ],
])(
  "%s does not lead a check into the user's checkout",
  async (_what, worktree, variables, test) => {
    const deck = openDeck({
      plan: ONE,
      files: { '.gitignore': 'node_modules\n.venv\n__pycache__\n', 'src/mode.py': 'good = True\n' },
      config: ({ folder }) =>
        gateOf({ test }, { worktree: typeof worktree === 'function' ? worktree(folder) : {} }),
      play: (agent) => agent.finish({ 'src/mode.py': 'bad = True\n' }),
    })
    const { at, folder, write, environment } = deck.repository
    fs.mkdirSync(at('node_modules/@app'), { recursive: true })
    fs.symlinkSync('../../src', at('node_modules/@app/src'))
    execFileSync('python3', ['-m', 'venv', '--without-pip', at('.venv')])
    write(
      `.venv/lib/${fs.readdirSync(at('.venv/lib'))[0]}/site-packages/app.pth`,
      `${folder}/src\n`,
    )
    Object.assign(environment, variables(folder))

    expect(await deck.run()).toEqual({ A: 'failed' })
  },
)

test('the first line of a check can fail it', async () => {
  const deck = openDeck({
    plan: ONE,
    config: gateOf({ test: '! test -e A.txt\necho fine\n' }),
    play: finishes,
  })
  expect(await deck.run()).toEqual({ A: 'failed' })
})

test.each([
  [
    'a repository of its own',
    'git init -q site; echo hi > site/index.html',
    'site is a Git repository',
  ],
  [
    'one that it has committed',
    'git init -q site; git -C site commit -q --allow-empty -m x; git add site; git commit -qm x',
    'site is a Git repository',
  ],
  ['a link out of the project', 'ln -s ../../elsewhere link', 'leads out'],
  ['a huge file', 'head -c 2000000 /dev/zero > dump', 'too large'],
  [
    'a rebase that is half done',
    'echo mine > notes.txt; git commit -qam x; git rebase other || true',
    'git rebase',
  ],
  [
    'a merge that it has committed with its markers',
    'echo mine > notes.txt; git commit -qam x; git merge other || git commit -qam y',
    'conflict markers',
  ],
  [
    'a binary conflict',
    `printf '\\0mine' > logo.png; git add .; git commit -qm x; git merge other || true`,
    'logo.png is not resolved',
  ],
])('work with %s is sent back', async (_what, script, why) => {
  const deck = openDeck({
    plan: ONE,
    config: { gate: { max_rounds: 1, max_file_mb: 1 } },
    play: (agent) => (shell(agent, script), agent.finish()),
  })
  const { run, commit } = deck.repository
  run('switch', '-qc', 'other')
  commit({ 'notes.txt': 'theirs\n', 'logo.png': '\0theirs' })
  run('switch', '-q', 'main')
  await deck.run()
  expect(await failureOf(deck)).toContain(why)
})

test('land runs only the checks that have not passed on its code', async () => {
  const check = heldCheck(scratchFolder())
  const deck = openDeck({ plan: ONE, config: gateOf({ test: check.command }), play: finishes })
  await deck.run()
  deck.configure(gateOf({ test: check.command, later: 'test ! -e A.txt' }))
  expect((await deck.task('A')).verdict.outdatedBy).toBe('plan')
  expect(await deck.call('change.score')).toMatchObject({
    passed: false,
    failures: [expect.stringContaining('A.txt')],
  })
  await expect(deck.call('delivery.land')).rejects.toThrow('test ! -e A.txt')
  expect((await deck.call('delivery.land', { skipChecks: true })).verdict[0]).toContain(
    'exited with 1',
  )
  expect(check.runs()).toEqual(['base', 'A'])
})

test('work that was accepted past its checks is checked when it lands', async () => {
  const deck = openDeck({ plan: ONE, config: gateOf({ test: 'test ! -e A.txt' }), play: finishes })
  await deck.run()
  await deck.call('task.accept', { task: 'A', why: 'Later' })
  await deck.ended()
  await expect(deck.call('delivery.land')).rejects.toThrow('exited with 1')
})

test('a task that was started and not merged does not pass, and one ticked by hand passes as unchecked', async () => {
  const check = heldCheck(scratchFolder())
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [2, 'B'],
    ],
    config: gateOf({ test: check.command }),
  })
  await deck.call('run.start')
  const a = await deck.agent('A')
  check.hold()
  a.finish()
  await eventually(() => check.runs().includes('A'))
  await deck.call('run.stop')
  await deck.ended()
  deck.repository.write(PLAN_FILE, deck.repository.read(PLAN_FILE).replace('[ ]', '[x]'))
  expect((await deck.call('change.score')).tasks).toMatchObject([
    { score: 100, passed: false },
    { score: 100, passed: true, verdict: 'unchecked' },
  ])
})

test('a failure is outdated by an edit, and not by the merge of the change branch', async () => {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
    config: gateOf({ test: 'test ! -e A.txt || test ! -e B.txt' }),
  })
  await deck.call('run.start')
  const [first, second] = [await deck.agent('A'), await deck.agent('B')]
  first.finish()
  await deck.reaches('A', 'finished')
  second.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed' })
  expect(String(shell(second, 'git log -1 --format=%s'))).toContain('Merge')
  const outdatedBy = async () => (await deck.task('B')).verdict.outdatedBy

  shell(second, 'echo more >> B.txt; git commit -qam Edit')
  await eventually(async () => (await outdatedBy()) === 'commit')
  shell(second, 'git reset -q --hard HEAD^')
  await eventually(async () => (await outdatedBy()) === null)
})
