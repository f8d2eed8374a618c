import fs from 'node:fs'
import path from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { inEnglish } from '#contract/messages/render'
import { SwapRecord } from '../system/swap-record'
import { startRacers } from '../system/testing/racers'
import { scratchFolder, writeFile } from '../system/testing/scratch'
import { localHolders, removeStaleLocks } from './lock-files'
import { TaskLock } from './task-lock'

function setUp() {
  const root = scratchFolder()
  const locks = path.join(root, '.cc-spec/locks')
  return {
    root,
    locks,
    copy: path.join(locks, 'tags/A.lock'),
    record: new SwapRecord(path.join(locks, 'tags/.A')),
    acquire: (change = 'tags') => TaskLock.acquire(root, change, 'A', 30),
  }
}

function foreignLock(minutesAgo) {
  const started = new Date(Date.now() - minutesAgo * 60_000).toISOString()
  const lock = { task_id: 'A', agent_id: 'other', started_at: started, hostname: 'elsewhere' }
  return JSON.stringify({ ...lock, timeout_minutes: 30 })
}

test('racing processes give one winner, for a free lock and for that of a dead holder', async () => {
  const root = scratchFolder()
  const tasks = Array.from({ length: 20 }, (_, index) => `T${index}`)
  const [doomed, ...racers] = await startRacers(
    5,
    path.join(__dirname, 'task-lock.ts'),
    (loaded, { root, task }) =>
      loaded.TaskLock.acquire(root, 'tags', task, 30) instanceof loaded.TaskLock,
  )
  const winners = async (task) =>
    (await Promise.all(racers.map((racer) => racer.ask({ root, task })))).filter(Boolean).length

  for (const task of tasks.slice(10)) expect(await doomed.ask({ root, task })).toBe(true)
  expect(await winners('T10')).toBe(0)
  await doomed.kill()
  for (const task of tasks) expect(await winners(task), task).toBe(1)
})

test('a lock is for one task of one change, and is readable while it is held', () => {
  const { acquire, copy } = setUp()
  const lock = acquire()
  const { agent_id: agent, task_id: task } = JSON.parse(fs.readFileSync(copy, 'utf8'))
  expect([agent, task]).toEqual([lock.agentId, 'A'])
  expect(acquire().agent).toBe(lock.agentId)
  expect(acquire('other-change')).toBeInstanceOf(TaskLock)

  lock.release()
  expect(fs.existsSync(copy)).toBe(false)
  expect(acquire()).toBeInstanceOf(TaskLock)
})

test('a holder renews its lock, learns that it was taken, and cannot release it then', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { acquire, record } = setUp()
  const lock = acquire()
  const onLose = vi.fn()
  lock.onDidLose(onLose)
  vi.advanceTimersToNextTimer()
  expect(JSON.parse(record.read().text).renewed_at).toBe(new Date().toISOString())
  expect(onLose).not.toHaveBeenCalled()

  record.swap(record.read().version, foreignLock(0))
  vi.advanceTimersToNextTimer()
  expect(onLose).toHaveBeenCalledOnce()
  expect(inEnglish(lock.confirm().text)).toContain('other on elsewhere took its lock')
  lock.release()
  expect(acquire().agent).toBe('other')
})

test("cc-spec's lock is honoured until it expires, and is never touched", () => {
  const { acquire, locks } = setUp()
  const file = path.join(locks, 'A.lock')
  writeFile(file, `\uFEFF${foreignLock(29)}`)
  expect(acquire()).toMatchObject({ agent: 'other', host: 'elsewhere' })

  const expired = foreignLock(31)
  writeFile(file, expired)
  acquire().release()
  expect(fs.readFileSync(file, 'utf8')).toBe(expired)
})

test('a record that cannot be read counts as held, and says how to free it', () => {
  const { acquire, record } = setUp()
  record.swap(0, '{"task_')
  expect(inEnglish(acquire().agent)).toContain(`delete ${record.folder}`)
})

test('a record that a power cut has left empty holds nothing', () => {
  const { acquire, record } = setUp()
  record.swap(0, '')
  expect(acquire()).toBeInstanceOf(TaskLock)
})

test('a jump of the clock robs no holder', () => {
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const { acquire, record } = setUp()
  const lock = acquire()
  vi.setSystemTime(Date.now() + 86_400_000)
  expect(acquire().agent).toBe(lock.agentId)
  expect(lock.confirm()).toBeUndefined()

  record.swap(record.read().version, foreignLock(60))
  expect(acquire().agent).toBe('other')
  lock.release()
})

test('cleaning up removes what is dead or expired, and leaves what is held', () => {
  const { root, locks, acquire } = setUp()
  const lock = acquire()
  const own = JSON.parse(fs.readFileSync(path.join(locks, 'tags/A.lock'), 'utf8'))
  const dead = JSON.stringify({ ...own, process: { ...own.process, started: 'long ago' } })
  new SwapRecord(path.join(locks, 'tags/.B')).swap(0, dead)
  writeFile(path.join(locks, 'tags/B.lock'), dead)
  writeFile(path.join(locks, 'C.lock'), foreignLock(31))
  writeFile(path.join(locks, 'D.lock'), foreignLock(1))
  expect([...localHolders(root, 'tags', () => true).keys()].sort()).toEqual(['A', 'D'])

  removeStaleLocks(root, 'tags')
  const files = fs.readdirSync(locks, { recursive: true }).filter((name) => name.endsWith('.lock'))
  expect(files.sort()).toEqual(['D.lock', path.join('tags', 'A.lock')])
  lock.release()
})

test.each(['', 'tags', 'tags/.A', 'tags/.A/1'])(
  'no lock is taken through a link at locks/%s',
  (name) => {
    const { locks, acquire } = setUp()
    const outside = scratchFolder()
    fs.mkdirSync(path.dirname(path.join(locks, name)), { recursive: true })
    fs.symlinkSync(outside, path.join(locks, name))
    expect(acquire).toThrow('There is a link')
    expect(fs.readdirSync(outside)).toEqual([])
  },
)
