import { expect, test } from 'vitest'
import { scratchFolder } from '../system/testing/scratch'
import { BRANCH, eventually, heldCheck, openDeck } from './testing/deck'

const wave = (...ids) => ids.map((id) => [1, id])

test('a task starts on the merged work of the wave before it', async () => {
  const deck = openDeck({ plan: [...wave('A', 'B'), [2, 'C', 'A']] })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish()
  await deck.reaches('A', 'merged')
  expect((await deck.task('C')).reason.code).toBe('waits_for_wave')

  b.finish()
  const c = await deck.agent('C')
  expect(deck.filesOn(`wavedeck/task/tags/C`)).toEqual(['A.txt', 'B.txt', 'notes.txt'])
  c.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished', C: 'finished' })
  expect(deck.filesOn('main')).toEqual(['notes.txt'])
})

test('a failing check goes back to the agent, and fails the task after the last round', async () => {
  const gate = { max_rounds: 2, checks: { test: '! grep -r bug --include=*.txt .' } }
  const deck = openDeck({ plan: [...wave('A', 'B'), [2, 'C', 'B']], config: { gate } })
  await deck.call('run.start')
  for (const id of ['A', 'B']) (await deck.agent(id)).finish({ [`${id}.txt`]: 'bug' })
  for (const [id, text] of Object.entries({ A: 'fixed', B: 'bug again' })) {
    const agent = await deck.agent(id)
    expect(agent.heard.at(-1)).toContain(`${id}.txt:bug`)
    agent.finish({ [`${id}.txt`]: text })
  }
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'failed', C: 'pending' })
  expect((await deck.task('C')).reason.code).toBe('blocked_by_failure')
  expect(deck.filesOn()).toEqual(['A.txt', 'notes.txt'])
})

test('of two tasks that pass alone and fail together, the second is sent back', async () => {
  const gate = { checks: { test: 'test ! -e A.txt || test ! -e B.txt' } }
  const deck = openDeck({ plan: wave('A', 'B'), config: { gate } })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish()
  await deck.reaches('A', 'merged')
  b.finish()
  await deck.reaches('B', 'sent_back')
  expect(deck.filesOn()).toEqual(['A.txt', 'notes.txt'])

  b.finish({ 'B.txt': null, 'other.txt': 'done' })
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'finished' })
  expect(deck.filesOn()).toEqual(['A.txt', 'notes.txt', 'other.txt'])
})

test('a conflict is merged only once its markers are gone', async () => {
  const deck = openDeck({ plan: wave('A', 'B') })
  await deck.call('run.start')
  const [a, b] = [await deck.agent('A'), await deck.agent('B')]
  a.finish({ 'notes.txt': 'a\n' })
  await deck.reaches('A', 'merged')
  for (const files of [{ 'notes.txt': 'b\n' }, {}]) {
    b.finish(files)
    expect((await deck.agent('B')).heard.at(-1)).toContain('notes.txt')
  }
  b.finish({ 'notes.txt': 'a and b\n' })
  await deck.ended()
  expect(deck.repository.run('show', `${BRANCH}:notes.txt`)).toBe('a and b')
})

test('a time limit counts only the time that the agent works', async () => {
  const deck = openDeck({ plan: wave('A') })
  await deck.call('run.start', { timeoutMs: 60_000 })
  await deck.agent('A')
  await deck.call('task.pause', { task: 'A' })
  deck.clock.advance(3_600_000)
  await deck.call('task.resume', { task: 'A' })
  deck.clock.advance(59_000)
  expect((await deck.task('A')).state).toBe('running')
  deck.clock.advance(1000)
  expect((await deck.reaches('A', 'timed_out')).status).toBe('timeout')
})

test('Resume goes on with what was paused, and starts no failed or stopped task', async () => {
  const deck = openDeck({ plan: wave('A', 'B', 'C', 'D') })
  await deck.call('run.start')
  for (const id of ['A', 'B']) {
    for (let crashes = 0; crashes < 3; crashes++) (await deck.agent(id)).crash()
    await deck.reaches(id, 'failed')
  }
  await deck.agent('C')
  await deck.call('task.stop', { task: 'C' })
  const d = await deck.agent('D')
  const before = deck.starts()

  await deck.call('run.pause')
  await deck.call('run.resume')
  d.finish()
  expect(await deck.ended()).toEqual({ A: 'failed', B: 'failed', C: 'pending', D: 'finished' })
  expect(deck.starts()).toEqual(before)
})

test('Resume does not widen a run of one task to the whole plan', async () => {
  const deck = openDeck({ plan: wave('A', 'B') })
  await deck.call('task.run', { task: 'A' })
  const a = await deck.agent('A')
  await deck.call('run.pause')
  await deck.call('run.resume')
  a.finish()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'pending' })
})

test('a paused task stays paused when its run is paused and resumed', async () => {
  const deck = openDeck({ plan: wave('A', 'B') })
  await deck.call('run.start')
  await Promise.all(['A', 'B'].map(deck.agent))
  await deck.call('task.pause', { task: 'A' })
  await deck.call('run.pause')
  await deck.call('run.resume')
  expect((await deck.view()).tasks.map(({ state }) => state)).toEqual(['paused', 'running'])
})

test('a check that changes in mid-run asks for approval, which starts nothing else', async () => {
  const withCheck = (test) => ({ gate: { checks: { test } } })
  const deck = openDeck({ plan: wave('A', 'B'), config: withCheck('true'), needsConsent: true })
  const approve = async () => deck.call('consent.grant', { items: await deck.call('consent.list') })
  await approve()
  await deck.call('task.run', { task: 'A' })
  const a = await deck.agent('A')

  deck.configure(withCheck('test -e A.txt'))
  await deck.view()
  a.finish()
  expect((await deck.reaches('A', 'needs_consent')).needsPerson).toBe(true)
  await expect(deck.call('task.resume', { task: 'A' })).rejects.toThrow('not approved')

  await approve()
  expect(await deck.ended()).toEqual({ A: 'finished', B: 'pending' })
})

test('work that was stopped during its check is checked again, and not done again', async () => {
  const check = heldCheck(scratchFolder())
  const deck = openDeck({ plan: wave('A'), config: { gate: { checks: { test: check.command } } } })
  await deck.call('run.start')
  const a = await deck.agent('A')
  check.hold()
  a.finish()
  await eventually(() => check.runs().includes('A'))
  await deck.call('run.stop')
  expect(await deck.ended()).toEqual({ A: 'pending' })

  check.release()
  expect(await deck.run()).toEqual({ A: 'finished' })
  expect(deck.starts()).toEqual(['A'])
})

test('rounds have one numbering, however often a task is reworked', async () => {
  const gate = { checks: { test: '! grep -r bug --include=*.txt .' } }
  const deck = openDeck({ plan: wave('A'), config: { gate } })
  await deck.call('run.start')
  for (const round of [1, 3, 5]) {
    if (round > 1) await deck.call('task.rework', { task: 'A', note: 'Again' })
    ;(await deck.agent('A')).finish({ 'A.txt': `bug ${round}` })
    const agent = await deck.agent('A')
    expect(agent.heard.at(-1)).toMatch(new RegExp(`round ${round} of ${round + 2}`, 'i'))
    agent.finish({ 'A.txt': `fixed ${round}` })
    await deck.ended()
    expect((await deck.task('A')).rounds).toHaveLength(round + 1)
  }
})
