import { setImmediate as settle } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Coalescer, JobQueue, until } from './async'
import { Emitter } from './lifecycle'

/** Jobs that run until the test ends them. */
function heldJobs(queue) {
  const running = new Map()
  const add = (name, signal?) =>
    queue.run(() => new Promise((resolve) => running.set(name, resolve)), signal)
  const started = () => settle().then(() => [...running.keys()])
  return { add, started, end: (name) => running.get(name)(name) }
}

test('a queue starts jobs in order, under a limit that may change', async () => {
  let limit = 2
  const jobs = heldJobs(new JobQueue(() => limit))
  const [first] = ['a', 'b', 'c', 'd'].map((name) => jobs.add(name))
  expect(await jobs.started()).toEqual(['a', 'b'])

  limit = 1
  jobs.end('a')
  expect(await first).toBe('a')
  expect(await jobs.started()).toEqual(['a', 'b'])
  jobs.end('b')
  expect(await jobs.started()).toEqual(['a', 'b', 'c'])
})

test('a job that fails frees its place', async () => {
  const queue = new JobQueue()
  const failing = queue.run(() => Promise.reject(new Error('broken')))
  const next = queue.run(async () => 'ran')
  await expect(failing).rejects.toThrow('broken')
  expect(await next).toBe('ran')
})

test('a job that is aborted while it waits never starts', async () => {
  const jobs = heldJobs(new JobQueue())
  const abort = new AbortController()
  const [, aborted] = [jobs.add('a'), jobs.add('b', abort.signal), jobs.add('c')]
  abort.abort(new Error('stopped'))
  await expect(aborted).rejects.toThrow('stopped')
  await jobs.started()
  jobs.end('a')
  expect(await jobs.started()).toEqual(['a', 'c'])
})

test('a job that is aborted while it runs keeps its slot until it ends', async () => {
  const jobs = heldJobs(new JobQueue())
  const abort = new AbortController()
  const [first] = [jobs.add('a', abort.signal), jobs.add('b')]
  await jobs.started()
  abort.abort()
  expect(await jobs.started()).toEqual(['a'])
  jobs.end('a')
  expect(await first).toBe('a')
  expect(await jobs.started()).toEqual(['a', 'b'])
})

test('until gives the first value, and then stops looking', async () => {
  const changed = new Emitter()
  const read = vi.fn().mockReturnValueOnce(undefined).mockReturnValue(0)
  const value = until(changed.event, read)
  changed.fire()
  changed.fire()
  expect(await value).toBe(0)
  expect(read).toHaveBeenCalledTimes(2)
})

test('a coalescer acts once for a burst, and never after disposal', () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const action = vi.fn()
  const coalescer = new Coalescer(action, 10)
  coalescer.request()
  coalescer.request()
  vi.runAllTimers()
  coalescer.dispose()
  coalescer.request()
  vi.runAllTimers()
  expect(action).toHaveBeenCalledTimes(1)
})
