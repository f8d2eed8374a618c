import { expect, test } from 'vitest'
import { checkSample } from '../../e2e/reliability/fuzz/targets'
import { convertTaskList } from './import/convert'
import { applyOperation } from './plan/editing/operations'
import { parsePlan } from './plan/parse'
import { renderPlan } from './plan/render'
import { parseYamlPlan } from './plan/yaml/plan'

test.each(['plans', 'deltas', 'planning', 'imports'])(
  'damaged %s give a result or a clear error',
  (target) => expect(checkSample(target, 300)).toBeGreaterThan(50),
)

test('a task is added to a table with a very long header', () => {
  const text = `| Wave | Task-ID | ${'中-'.repeat(200_000)} |\n|---|---|---|\n| 0 | 01-A | |\n`
  const operation = { op: 'add_task', name: 'B', wave: 0, dependencies: [], items: [] }
  expect(parsePlan(applyOperation(text, 'tasks.md', operation), 'tasks.md').tasks).toHaveLength(2)
})

test('a key that is a map with a merge in it does not hide the tasks', () => {
  const text = 'base: &base { wave: 1 }\n? two:\n    <<: *base\n: 1\ntasks:\n  01-A: { wave: 0 }\n'
  const { plan } = parseYamlPlan({ text, file: 'tasks.yaml', change: 'a', readTemplate: () => '' })
  expect(plan.tasks).toMatchObject([{ id: '01-A', line: 6 }])
})

test('a task that is named with a keycap keeps its items', () => {
  const list = convertTaskList('## Step 1\ufe0f\u20e3 go\n\n- [ ] Save a tag\n', 'tasks.md')
  const { tasks } = parsePlan(renderPlan({ change: 'a', ...list }), 'tasks.md')
  expect(tasks).toMatchObject([{ checklist: [{ text: 'Save a tag' }] }])
})

test('a line of bars that each task repeats is imported as text', () => {
  const text = `## Phase 1\n\n${'｜'.repeat(100_000)}\n\n- [ ] T001 Save\n- [ ] T002 List\n`
  expect(convertTaskList(text, 'tasks.md').tasks).toHaveLength(2)
})
