import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BARE_ENVIRONMENT } from '../testing/scratch'
import { findMembers } from './members'
import { procTable } from './proc-table'
import { isRunning, ownIdentity } from './process-identity'
import { OWN_GROUP, ProcessTree } from './process-tree'
import { psTable } from './ps-table'
import { sendSignal, systemTable } from './this-system'

const STUBBORN = `
  process.on('SIGTERM', () => {}).on('SIGHUP', () => {})
  console.log(process.pid)
  setInterval(() => {}, 1000)`
const DETACHING = `
  const options = { detached: true, stdio: 'inherit' }
  child_process.spawn(process.execPath, ['-e', process.argv[1]], options).unref()`
/** Shows no tag, as macOS's own programs do not. */
const UNTAGGED = `env -i /bin/sh -c 'echo $$; exec sleep 60'`

/** Gives the process whose pid the program prints. */
async function printedBy(child) {
  const [printed] = await once(child.stdout, 'data')
  const found = systemTable.describe(Number(String(printed)))
  onTestFinished(() => sendSignal([found].filter(isRunning), 'SIGKILL'))
  return found
}

function startIn(tree, program, args, options = {}) {
  onTestFinished(() => tree.end())
  return spawn(program, args, { env: tree.mark(BARE_ENVIRONMENT), ...options })
}

const sleeper = (tree) =>
  printedBy(
    startIn(tree, process.execPath, [
      '-e',
      'console.log(process.pid); setInterval(() => {}, 1000)',
    ]),
  )

const TABLES = [['ps', psTable], ...(process.platform === 'linux' ? [['/proc', procTable]] : [])]

describe.each(TABLES)('through %s', (_name, table) => {
  const newTree = (tag) => new ProcessTree(tag, table)

  test('a detached child that ignores SIGTERM ends, and an unrelated process lives', async () => {
    const tree = newTree()
    const server = await printedBy(startIn(tree, process.execPath, ['-e', DETACHING, STUBBORN]))
    const unrelated = await sleeper(newTree(`${tree.tag}-other`))
    expect(isRunning(server)).toBe(true)

    // The tag is all that a later engine has.
    await newTree(tree.tag).end()
    expect(isRunning(server)).toBe(false)
    expect(isRunning(unrelated)).toBe(true)
  })

  test('a frozen child that shows no tag ends with its parent', async () => {
    const tree = newTree()
    const parent = startIn(tree, 'sh', ['-c', `${UNTAGGED} & wait`])
    tree.adopt(parent)
    const child = await printedBy(parent)
    tree.freeze()
    await tree.end()
    expect(isRunning(child)).toBe(false)
  })

  test('an orphan that shows no tag is found by the group of the program that left it', async () => {
    const tree = newTree()
    const shell = startIn(tree, 'sh', ['-c', `${UNTAGGED} &`], OWN_GROUP)
    tree.adopt(shell, { leadsGroup: true })
    const [orphan] = await Promise.all([printedBy(shell), once(shell, 'exit')])

    await newTree(tree.tag).end()
    expect(isRunning(orphan)).toBe(false)
  })

  test('a thaw that follows a freeze at once leaves the program running', async () => {
    const tree = newTree()
    const echo = startIn(tree, 'cat', [])
    tree.adopt(echo)
    const kill = vi.spyOn(process, 'kill')
    onTestFinished(() => kill.mockRestore())
    tree.freeze()
    tree.thaw()
    await expect
      .poll(() => kill.mock.calls.map(([, name]) => name), { timeout: 20_000 })
      .toEqual(['SIGSTOP', 'SIGSTOP', 'SIGCONT'])
    echo.stdin.write('awake')
    expect(String(await once(echo.stdout, 'data'))).toBe('awake')
  })

  test('an abort ends the job that runs in a tree', async () => {
    const tree = newTree()
    const abort = new AbortController()
    const child = startIn(tree, 'sleep', ['60'])
    tree.adopt(child)
    const job = tree.endOnAbort(abort.signal, () => once(child, 'exit'))
    abort.abort(new Error('stopped'))
    await expect(job).rejects.toThrow('stopped')
    expect(child.signalCode).not.toBeNull()
  })

  test('a process is described with its parent, its command and when it started', async () => {
    const before = Date.now()
    const { pid } = startIn(newTree(), process.execPath, [
      '-e',
      'setTimeout(() => {}, 60_000)',
      `m${before}`,
    ])
    const [found] = table.withCommand((command) => command.includes(` m${before}`))
    expect(found).toMatchObject({ pid, parent: process.pid, started: table.describe(pid).started })
    expect(found.startedAt).toBeGreaterThan(before - 3000)
    expect(found.startedAt).toBeLessThan(Date.now() + 3000)
  })
})

test('a tag may be a path in any language', async () => {
  const tree = new ProcessTree(`/home/张 三/${process.pid}.checks`)
  const child = await sleeper(tree)
  await tree.end()
  expect(isRunning(child)).toBe(false)
})

test('where tags can be hidden, a later engine finds an orphan by a tagged process in its group', async () => {
  const tree = new ProcessTree(undefined, psTable)
  const script = `(${UNTAGGED} &); exec "$0" -e 'setInterval(() => {}, 1000)'`
  const shell = startIn(tree, 'sh', ['-c', script, process.execPath], OWN_GROUP)
  const orphan = await printedBy(shell)
  await expect
    .poll(() => psTable.describe(shell.pid).command, { timeout: 20_000 })
    .not.toContain('env -i')

  await tree.end()
  expect(isRunning(orphan)).toBe(false)
})

test('trees that end together share one run of ps, but never one that has begun', async () => {
  const [first, second] = [psTable.list(), psTable.list()]
  await new Promise(setImmediate)
  const later = psTable.list()
  expect(await first).toBe(await second)
  expect(await later).not.toBe(await first)
})

test("a stranger that is given a dead root's number is left alone", () => {
  const inGroup = (pid, startedAt) => ({
    pid,
    parent: 1,
    group: 70,
    startedAt,
    hasVariable: () => false,
  })
  const all = [inGroup(71, 5000), inGroup(72, 60_000)]
  const roots = [{ pid: 70, exitedAt: 10_000 }]
  expect(findMembers(all, { variable: 'TAG=a', roots, hidesEnvironments: false })).toEqual([all[0]])
})

test('a pid that was given to another process is not the same process', async () => {
  const other = await sleeper(new ProcessTree())
  for (const identity of [ownIdentity(), other]) {
    expect(isRunning(identity)).toBe(true)
    expect(isRunning({ ...identity, started: 'earlier' })).toBe(false)
  }
})
