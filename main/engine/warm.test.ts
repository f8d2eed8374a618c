import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder, writeFile } from '../system/testing/scratch'
import { splitSetup } from '../worktrees/warm/install-step'
import { eventually, openDeck } from './testing/deck'

/** An npm project with no dependency to fetch. Its install script counts its runs, and makes one package. */
function open({
  script = '',
  setup = 'npm ci',
  plan = [
    [1, 'A'],
    [1, 'B'],
  ],
} = {}) {
  const log = path.join(scratchFolder(), 'log')
  const manifest = { name: 'app', scripts: { postinstall: 'sh install.sh' } }
  const deck = openDeck({
    plan,
    files: {
      '.gitignore': 'node_modules\n',
      '.npmrc': 'offline=true\naudit=false\nfund=false\nupdate-notifier=false\n',
      'package.json': JSON.stringify(manifest),
      'package-lock.json': JSON.stringify({
        lockfileVersion: 3,
        packages: { '': { name: 'app' } },
      }),
      'version.txt': '1\n',
      'install.sh': `echo install >> '${log}'; mkdir -p node_modules/dep; cat version.txt > node_modules/dep/version; ${script}`,
    },
    config: {
      worktree: { setup: setup.replace('LOG', `'${log}'`) },
      gate: { checks: { test: 'cmp version.txt node_modules/dep/version' } },
    },
  })
  const { environment } = deck.repository
  environment.PATH = `${path.dirname(process.execPath)}${path.delimiter}${environment.PATH}`
  const count = (word) =>
    fs
      .readFileSync(log, 'utf8')
      .split('\n')
      .filter((line) => line === word).length
  return { deck, count }
}
const installed = ({ launch }) => path.join(launch.cwd, 'node_modules/dep/version')

test('an install runs once, what follows it runs in each worktree, and an edit reaches no other', async () => {
  const { deck, count } = open({
    setup: 'npm ci && echo $WAVEDECK_TASK_ID >> LOG',
    plan: [
      [1, 'A'],
      [1, 'B'],
      [2, 'C'],
    ],
  })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  fs.appendFileSync(installed(a), 'edited\n')
  expect(fs.readFileSync(installed(b), 'utf8')).toBe('1\n')
  for (const agent of [a, b]) agent.finish()
  expect(fs.readFileSync(installed(await deck.agent('C')), 'utf8')).toBe('1\n')
  expect(['install', 'A', 'B', 'C'].map(count)).toEqual([1, 1, 1, 1])
})

test('an install runs again when a file that it read has changed', async () => {
  const { deck, count } = open({
    plan: [
      [1, 'A'],
      [2, 'B'],
    ],
  })
  await deck.call('run.start')
  ;(await deck.agent('A')).finish({ 'version.txt': '2\n' })
  expect(fs.readFileSync(installed(await deck.agent('B')), 'utf8')).toBe('2\n')
  expect(count('install')).toBe(2)
})

test.each([
  ['writes down its folder', 'pwd > node_modules/dep/home'],
  ['links to its folder', 'ln -s "$(pwd)/version.txt" node_modules/dep/link'],
  ['makes a virtual environment', 'touch node_modules/dep/pyvenv.cfg'],
  ["uses the task's name", 'true $WAVEDECK_TASK_ID'],
])('an install that %s runs in every worktree', async (_what, script) => {
  const { deck, count } = open({ script, plan: [[1, 'A']] })
  await deck.call('run.start')
  await deck.agent('A')
  expect(count('install')).toBe(2)
})

test.each([
  ['npm ci --no-audit', 'npm ci --no-audit', null],
  ['yarn install --frozen-lockfile && yarn db', 'yarn install --frozen-lockfile', 'yarn db'],
  ['npm ci\nmake db', 'npm ci', 'make db'],
  ['npm ci && a || b', null, 'npm ci && a || b'],
  ['npm install left-pad', null, 'npm install left-pad'],
  ['yarn setup', null, 'yarn setup'],
  ['uv sync', null, 'uv sync'],
])('of the set-up %j, %j is cloned', (command, install, rest) => {
  expect(splitSetup(command, undefined)).toEqual({ install, rest })
})

test("a plan's worktrees go to the trash when it lands, except one with unmerged work", async () => {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
    play: (agent) => agent.finish(),
  })
  await deck.run()
  const [a, b] = [(await deck.task('A')).worktree, (await deck.task('B')).worktree]
  writeFile(path.join(a, 'later.txt'), 'mine\n')
  await deck.call('delivery.land')
  await eventually(() => !fs.existsSync(b))
  expect(await deck.call('trash.list')).toMatchObject([{ task: 'B' }])
  expect(fs.existsSync(path.join(a, 'later.txt'))).toBe(true)
})

test('disk use counts a file with two names once', async () => {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
  })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')].map(({ launch }) =>
    path.join(launch.cwd, 'big'),
  )
  fs.writeFileSync(a, Buffer.alloc(1e6))
  fs.linkSync(a, b)
  const { worktrees } = await deck.call('storage.get')
  expect(Math.round(worktrees.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6)).toBe(1)
})

test("a check's log is cut to its end", async () => {
  const test = 'yes 0123456789012345678901234567890123456789 | head -c 40000000; echo; echo the end'
  const deck = openDeck({ config: { gate: { checks: { build: test } } } })
  const [{ id, output }] = await deck.call('checks.try')
  expect(output).toMatch(/the end\n$/)
  expect(fs.statSync(path.join(deck.store.file('checks'), 'logs', `${id}.log`)).size).toBeLessThan(
    32 * 2 ** 20,
  )
})
