import fc from 'fast-check'
import { expect, test } from 'vitest'
import { planOf } from '../testing/fixtures'
import { idAt, plans, STATUSES, writePlan } from '../testing/plans'
import { editTasks } from './edit'
import { PlanMarker } from './marker'
import { parsePlan } from './parse'

const FILE = 'tasks.md'

test('after any series of marks, the plan is what its text says', () => {
  const edit = fc.record({
    id: fc.nat(6).map(idAt),
    status: fc.option(fc.constantFrom(...STATUSES), { nil: undefined }),
    ticks: fc.array(fc.tuple(fc.nat(4), fc.boolean())).map((ticks) => new Map(ticks)),
  })
  const series = fc.array(fc.array(edit, { maxLength: 3 }), { minLength: 1, maxLength: 4 })
  const property = fc.property(plans, series, (plan, series) => {
    const marker = new PlanMarker()
    let text = writePlan(plan)
    for (const edits of series) {
      const marked = marker.mark(text, FILE, edits)
      expect(marked.plan).toEqual(parsePlan(marked.text, FILE))
      text = marked.text
    }
    expect(text).toBe(editTasks(writePlan(plan), FILE, series.flat()))
  })
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each(['', 'someday', '🟩 空闲'])(
  'a status of %j is replaced, and its warning ends',
  (cell) => {
    const text = planOf([[0, 'A', '-', cell]])
    const marked = new PlanMarker().mark(text, FILE, [{ id: 'A', status: 'failed' }])
    expect(marked.plan).toEqual(parsePlan(marked.text, FILE))
    expect(marked.plan.tasks[0].status).toBe('failed')
  },
)

test('an edit made by hand between two marks is kept', () => {
  const marker = new PlanMarker()
  const { text } = marker.mark(planOf([[0, 'A', '-', 'pending']]), FILE, [
    { id: 'A', status: 'failed' },
  ])
  const marked = marker.mark(`Note\n\n${text}`, FILE, [{ id: 'A', status: 'completed' }])
  expect(marked.text).toBe(`Note\n\n${planOf([[0, 'A', '-', 'completed']])}`)
})
