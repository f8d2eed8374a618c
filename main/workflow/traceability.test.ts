import { expect, test } from 'vitest'
import { traceRequirements } from './traceability'

test('each requirement has its tasks, and is flagged with none or with only their word', () => {
  const operations = ['Tag limit', 'Export', 'Search'].map((name) => ({
    kind: 'ADDED',
    name,
    scenarios: [],
  }))
  const specs = [
    { capability: 'notes', operations: [...operations, { kind: 'RENAMED', name: 'Labels' }] },
  ]
  const tasks = [
    { id: 'A', commit: 'a1', evidence: 'ran', requirements: ['tag  LIMIT'] },
    { id: 'B', commit: 'b2', evidence: 'self-reported', requirements: ['notes/Export', '1.2'] },
  ]
  const traces = traceRequirements(specs, tasks).map(({ name, operation, tasks, gap }) => [
    name,
    operation,
    tasks.map(({ id }) => id),
    gap,
  ])
  expect(traces).toEqual([
    ['Tag limit', 'ADDED', ['A'], null],
    ['Export', 'ADDED', ['B'], 'no_evidence'],
    ['Search', 'ADDED', [], 'no_task'],
    ['1.2', null, ['B'], 'no_evidence'],
  ])
})
