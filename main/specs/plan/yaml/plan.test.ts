import { expect, test } from 'vitest'
import { english } from '../../../system/testing/english'
import { problemsFrom, scratchProject } from '../../testing/fixtures'
import { readPlan, readPlanText, updatePlan } from '../file'

const YAML = '.cc-spec/changes/demo/tasks.yaml'
const MARKDOWN = '.cc-spec/changes/demo/tasks.md'
const PLAN = `version: 1.6
tasks:
  B: {wave: 0, name: Keep | tags, status: completed, checklist: $templates/basic, log: {notes: fine}}
  7:
    wave: 1
    deps: B,
    profile: quick
    docs: [notes/tags.md]
    checklist:
      - Plain
      - "- [x] Boxed"
      - {desc: Structured, done: true}
      - Tests: they pass
`

function projectWith(yaml) {
  const project = scratchProject()
  project.write(YAML, yaml)
  project.write('.cc-spec/templates/checklists/basic.md', '# Basic\n- [x] From a template\n')
  return project
}

test('reads tasks.yaml, in its order and with its lines', () => {
  const { root } = projectWith(PLAN)
  const { tasks, warnings } = readPlan(root, 'demo')
  expect(tasks).toMatchObject([
    {
      id: 'B',
      name: 'Keep | tags',
      status: 'completed',
      line: 3,
      checklist: [{ text: 'From a template' }],
    },
    { id: '7', wave: 1, dependencies: ['B'], profile: 'quick', line: 4 },
  ])
  expect(tasks[1].checklist.map(({ text, checked }) => [text, checked])).toEqual([
    ['Plain', false],
    ['Boxed', true],
    ['Structured', true],
    ['Tests: they pass', false],
  ])
  expect(tasks[1].description).toContain('- notes/tags.md')
  expect(english(warnings)).toMatchObject([
    { file: YAML, message: expect.stringContaining('tasks.md') },
  ])
})

test('the first update writes the same plan to tasks.md, which then wins', () => {
  const project = projectWith(PLAN)
  const withoutLines = ({ tasks }) => tasks.map((task) => ({ ...task, line: 0 }))
  const before = readPlan(project.root, 'demo')
  const { text, file } = readPlanText(project.root, 'demo')
  updatePlan(project.root, 'demo', (same) => same)

  expect([file, project.read(MARKDOWN), project.read(YAML)]).toEqual([YAML, text, PLAN])
  expect(text).toContain('- notes: fine')
  project.write(YAML, 'broken: [')
  expect(withoutLines(readPlan(project.root, 'demo'))).toEqual(withoutLines(before))
  expect(readPlanText(project.root, 'other')).toBeUndefined()
})

test.each([
  ['tasks:\n  A:\n    name: a: b\n', 3, /not valid YAML/],
  ['tasks:\n  A: {wave: 0}\n  B:\n    wave: soon\n', 4, /tasks\.B\.wave/],
  ['tasks:\n  A: {wave: 0}\n  B: {deps: [C]}\n', 3, /depends on "C"/],
  ['tasks:\n  A: {wave: 0}\n  a: {wave: 0}\n', 3, /already used on line 2/],
  ['tasks:\n  A: {wave: 0}\n  ../x: {wave: 0}\n', 3, /it is a path/],
  ['tasks:\n  A: {wave: 0}\n  B:\n', 3, /B has nothing/],
  ['tasks: {}\n', 1, /no tasks/],
])('places the problem of %j', (yaml, line, message) => {
  expect(problemsFrom(() => readPlan(projectWith(yaml).root, 'demo'))).toMatchObject([
    { file: YAML, line, message: expect.stringMatching(message) },
  ])
})

test('a template outside its folder is not read', () => {
  const project = projectWith('tasks:\n  A: {checklist: $templates/../../own}\n')
  project.write('own.md', '- [x] Private\n')
  const { tasks, warnings } = readPlan(project.root, 'demo')
  expect(tasks[0].checklist).toMatchObject([{ text: '$templates/../../own', checked: false }])
  expect(english(warnings[1].message)).toMatch(/missing or empty/)
})
