import { describe, expect, test } from 'vitest'
import { reason } from '../../system/reason'
import { extended, MAX_SPANS, phaseOf, withSpan } from './spans'
import { deriveTimeline } from './timeline'

const SECOND = 1000

/** From text such as `working 0-5, gate 5-6`, in seconds. */
function spansOf(text) {
  return [...text.matchAll(/(\w+) (\d+)-(\d+)/g)].map(([, phase, start, end]) => ({
    phase,
    start: start * SECOND,
    end: end * SECOND,
  }))
}

function task(id, wave, spans, more = {}) {
  const idle = { dependencies: [], costUsd: 0, isUnderWay: false, queuedSince: undefined }
  return { id, name: id, wave, spans: spansOf(spans), ...idle, ...more }
}

const pathOf = (mode, ...tasks) => deriveTimeline(tasks, mode, 0).criticalPath

describe('the timeline', () => {
  test('is empty for tasks that never ran', () => {
    const timeline = deriveTimeline([task('A', 0, '')], 'waves', 9)
    expect(timeline).toMatchObject({ start: null, elapsedMs: 0, criticalPath: [], breaks: [] })
  })

  test('adds up phases and cost, and counts parallel work once in the elapsed time', () => {
    const tasks = [
      task('A', 1, 'working 10-14, waiting 14-20, working 20-21, gate 21-23', { costUsd: 1.5 }),
      task('B', 1, 'queued 10-12, working 12-15, merge 15-16', { costUsd: 0.25 }),
    ]
    expect(deriveTimeline(tasks, 'waves', 0)).toMatchObject({
      start: 10_000,
      elapsedMs: 13_000,
      costUsd: 1.75,
      totals: { queued: 2000, working: 8000, waiting: 6000, gate: 2000, merge: 1000 },
    })
  })

  test('leaves the night between two runs out', () => {
    const tasks = [task('A', 0, 'working 0-10, working 5000-5010'), task('B', 1, 'gate 5011-5012')]
    const timeline = deriveTimeline(tasks, 'waves', 0)
    expect(timeline.breaks).toEqual([{ offsetMs: 10_000, durationMs: 4_990_000 }])
    expect(timeline.elapsedMs).toBe(22_000)
    const offsets = timeline.tasks.flatMap(({ spans }) => spans.map(({ offsetMs }) => offsetMs))
    expect(offsets).toEqual([0, 10_000, 21_000])
  })

  test('draws what is live up to now, and not what a crash cut short', () => {
    const tasks = [
      task('LIVE', 1, 'working 0-1', { isUnderWay: true }),
      task('QUEUED', 1, '', { queuedSince: 2000 }),
      task('CUT', 1, 'working 0-1'),
    ]
    const timeline = deriveTimeline(tasks, 'waves', 9000)
    expect(timeline.tasks).toMatchObject([
      { isLive: true, totals: { working: 9000 } },
      { isLive: true, totals: { queued: 7000 } },
      { isLive: false, totals: { working: 1000 } },
    ])
    expect(timeline.criticalPath).toEqual(['LIVE'])
  })
})

describe('the critical path', () => {
  const fast = task('FAST', 1, 'working 0-2')
  const slow = task('SLOW', 1, 'working 0-5')
  const last = task('LAST', 2, 'working 6-9', { dependencies: ['FAST'] })

  test('goes through the slowest of a wave, unless the schedule is eager', () => {
    expect(pathOf('waves', fast, slow, last)).toEqual(['SLOW', 'LAST'])
    expect(pathOf('eager', fast, slow, last)).toEqual(['FAST', 'LAST'])
  })

  test('goes through the task that freed a slot', () => {
    const queued = task('QUEUED', 1, 'queued 0-2, working 2-8')
    expect(pathOf('waves', fast, slow, queued)).toEqual(['FAST', 'QUEUED'])
  })

  test('follows a second try back to the first', () => {
    const retried = task('RETRIED', 2, 'working 5-7, working 60-65')
    const other = task('OTHER', 2, 'working 5-6')
    expect(pathOf('waves', fast, slow, retried, other)).toEqual(['SLOW', 'RETRIED'])
  })
})

describe('spans', () => {
  const checking = { state: 'reviewing', reason: reason('checking', { command: 'npm test' }) }

  test("a check of the merged tree is the merge's, even after a pause", () => {
    expect(phaseOf(checking, spansOf('gate 0-1'))).toBe('gate')
    expect(phaseOf(checking, spansOf('gate 0-1, merge 1-2, waiting 2-3'))).toBe('merge')
    const scoring = { state: 'reviewing', reason: reason('scoring') }
    expect(phaseOf(scoring, spansOf('merge 1-2'))).toBe('gate')
  })

  test('a pause waits for a person, and a rate limit does not', () => {
    expect(phaseOf({ state: 'paused', reason: reason('paused') }, [])).toBe('waiting')
    const limited = reason('rate_limited', { until: 'noon' })
    expect(phaseOf({ state: 'paused', reason: limited }, [])).toBe('queued')
  })

  test('their number is bounded, and the long ones and the length of the bar survive', () => {
    let spans = spansOf('working 0-1, waiting 1-500')
    for (let second = 500; second < 1500; second++)
      spans = withSpan(
        spans,
        spansOf(`${second % 2 ? 'gate' : 'working'} ${second}-${second + 1}`)[0],
      )

    expect(spans).toHaveLength(MAX_SPANS)
    expect(spans[1]).toMatchObject({ phase: 'waiting', start: SECOND })
    expect(spans.reduce((sum, { start, end }) => sum + end - start, 0)).toBe(1500 * SECOND)
  })

  test('a clock that is set back makes none run backwards', () => {
    const spans = withSpan(extended(spansOf('working 10-20'), 0), spansOf('gate 0-0')[0])
    expect(spans).toEqual(spansOf('working 10-20, gate 20-20'))
  })
})
