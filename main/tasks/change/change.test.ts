import fs from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { planOf, scratchProject } from '../../specs/testing/fixtures'
import { systemClock } from '../../system/clock'
import { ProjectStore } from '../../system/project-store'
import { scratchFolder } from '../../system/testing/scratch'
import { ChangeRegistry } from './change-registry'
import { definitionOf } from './projection'

const PLAN = '.cc-spec/changes/tags/tasks.md'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

function bytesPerTask(count) {
  const project = scratchProject()
  const ids = Array.from({ length: count }, (_, index) => `T${1000 + index}`)
  project.write(PLAN, planOf(ids.map((id) => [1, id])))
  const store = new ProjectStore(project.root, scratchFolder())
  const changes = new ChangeRegistry({ store, clock: systemClock, onError: expect.unreachable })
  changes.reload()
  const change = changes.find('tags')

  const writes = vi.spyOn(fs, 'writeFileSync')
  writes.mockClear()
  change.beginRun()
  for (const id of ids) {
    const job = change.job(id)
    job.dispatch({ type: 'started', processTag: 'tag', lockId: 'lock' })
    change.tick(id, new Map([[0, true]]))
    job.dispatch({
      type: 'merging',
      merge: { commit: 'c', head: 'h', override: null },
      round: null,
    })
    job.dispatch({ type: 'merged', definition: definitionOf(job.task), crashes: 0 })
    vi.advanceTimersByTime(200)
  }
  change.endRun()
  changes.dispose()

  expect(project.read(PLAN).match(/completed/g)).toHaveLength(count)
  return writes.mock.calls.reduce((sum, [, content]) => sum + content.length, 0) / count
}

test('a task of a large plan costs no more bytes than one of a small plan', () => {
  vi.useFakeTimers()
  vi.spyOn(fs, 'fsyncSync').mockImplementation(() => {})
  expect(bytesPerTask(300) / bytesPerTask(30)).toBeLessThan(1.25)
})
