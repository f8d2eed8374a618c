import fs from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { readStatus, updateStatus } from './status'
import { problemsFrom, scratchProject } from './testing/fixtures'

const FILE = '.cc-spec/changes/demo/status.yaml'

function updated(text, ...updates) {
  const project = scratchProject()
  project.write(FILE, text)
  for (const update of updates) updateStatus(project.root, 'demo', update)
  return project.read(FILE)
}

test('a missing file has defaults, and the first update creates it', () => {
  const project = scratchProject()
  project.write('.cc-spec/changes/demo/tasks.md', '')
  expect(readStatus(project.root, 'demo')).toMatchObject({ createdAt: null, currentStage: 'plan' })

  updateStatus(project.root, 'demo', {
    currentStage: 'apply',
    stages: { apply: { status: 'in_progress', waves_total: 2 } },
    tasks: [{ id: '01-A', status: 'pending', agent_id: 'agent-0a1b2c3d', error: null }],
  })

  const pending = { status: 'pending' }
  const { createdAt, currentStage } = readStatus(project.root, 'demo')
  expect(currentStage).toBe('apply')
  expect(Date.parse(createdAt)).toBeGreaterThan(0)
  expect(parse(project.read(FILE))).toEqual({
    version: '1.3',
    change_name: 'demo',
    created_at: createdAt,
    current_stage: 'apply',
    stages: {
      specify: pending,
      clarify: pending,
      plan: pending,
      apply: { status: 'in_progress', waves_total: 2 },
      checklist: pending,
      archive: pending,
    },
    tasks: [{ id: '01-A', status: 'pending', agent_id: 'agent-0a1b2c3d' }],
  })
})

const HAND_WRITTEN = `# Mine
current_stage:   plan    # so far
stages:
    apply:
        status: pending
        note: 'kept'
    checklist:

tasks:   # by wave
# first
-   id: 01
    error: |
        two
        lines
    status: failed   # sadly

-   status: pending
    id: 02-B
    agent_id:
# the end
owner: {name:   me}
`

test.each(['\n', '\r\n'])('changes only the bytes concerned, with %j line ends', (lineEnd) => {
  const result = updated(HAND_WRITTEN.replaceAll('\n', lineEnd), {
    currentStage: 'apply',
    stages: {
      apply: { waves_total: 2 },
      checklist: { status: 'failed' },
      archive: { status: 'pending' },
    },
    tasks: [
      { id: '01', error: null, status: 'completed' },
      { id: '02-B', agent_id: 'agent-1', wave: 1 },
      { id: '03-C', status: 'pending' },
    ],
  })
  const expected = `# Mine
current_stage:   apply    # so far
stages:
    apply:
        status: pending
        note: 'kept'
        waves_total: 2
    checklist:
      status: failed
    archive:
      status: pending

tasks:   # by wave
# first
-   id: 01
    status: completed   # sadly

-   status: pending
    id: 02-B
    agent_id: "agent-1"
    wave: 1
- id: "03-C"
  status: pending
# the end
owner: {name:   me}
`
  expect(result).toBe(expected.replaceAll('\n', lineEnd))
})

test('keeps the comment of a key that it removes, and a missing final line end', () => {
  expect(
    updated('tasks:\n  - id: a\n    error: x # why\n    wave: 1', {
      tasks: [{ id: 'a', error: null }],
    }),
  ).toBe('tasks:\n  - id: a\n    # why\n    wave: 1')
})

test('an edit does not reach another place through an alias', () => {
  const result = updated('# Mine\nstages:\n  plan: &p\n    status: pending\n  apply: *p\n', {
    stages: { plan: { status: 'completed' } },
  })
  expect(parse(result).stages).toEqual({
    plan: { status: 'completed' },
    apply: { status: 'pending' },
  })
  expect(result).toContain('# Mine')
})

test('notices an edit made by hand between two updates', () => {
  const project = scratchProject()
  project.write(FILE, '')
  updateStatus(project.root, 'demo', { tasks: [{ id: 'a', wave: 1 }] })
  project.write(FILE, project.read(FILE).replace('wave: 1', 'wave: 2'))
  updateStatus(project.root, 'demo', { tasks: [{ id: 'a', status: 'failed' }] })
  expect(parse(project.read(FILE)).tasks).toEqual([{ id: 'a', wave: 2, status: 'failed' }])
})

test('a file in another encoding is refused, and not overwritten', () => {
  const project = scratchProject()
  const bytes = Buffer.from('owner: José\n', 'latin1')
  project.write(FILE, bytes)
  expect(() => updateStatus(project.root, 'demo', { tasks: [{ id: 'a' }] })).toThrow('not UTF-8')
  expect(project.bytes(FILE)).toEqual(bytes)
})

test.each([
  ['stages: [unclosed\n', 1],
  ['a: 1\ncurrent_stage: lunch\n', 2],
  ['tasks:\n  - id: a\n  - status: failed\n', 3],
  ['stages:\n  apply: done\n', 2],
])('never rewrites %j', (text, line) => {
  const project = scratchProject()
  project.write(FILE, text)
  const update = () => updateStatus(project.root, 'demo', { currentStage: 'apply' })
  expect(problemsFrom(update)).toMatchObject([{ file: FILE, line }])
  expect(problemsFrom(() => readStatus(project.root, 'demo'))).toMatchObject([{ file: FILE, line }])
  expect(project.read(FILE)).toBe(text)
})

test('does not bring back a change that has vanished', () => {
  const project = scratchProject()
  updateStatus(project.root, 'demo', { currentStage: 'apply' })
  expect(fs.readdirSync(project.root)).toEqual([])
})

test('after any updates, a file of any style holds their values and all its comments', () => {
  const starts = fc.constantFrom(
    HAND_WRITTEN.replace('id: 01', 'id: a'),
    '# only a comment\n',
    '{"tasks": [{"id": "a", "wave": 1}], "stages": {}}',
    'stages: {apply: {status: pending}} # flow\ntasks: [] # none\n',
    '---\n  tasks:\n    - {id: a} # flow\n    -\n      id: 02-B\n...\n',
    'owner: me\r\nstages: {}\r\n# last',
    'owner: me\rtasks:\r  - id: a\r',
  )
  const value = fc.oneof(
    fc.constantFrom(null, 'no', '1.0', '', 'a: b # c', 'two\nlines\n', '\x1b[31m"é"\\', '🟥'),
    fc.string(),
    fc.nat(),
  )
  const fields = fc.dictionary(fc.constantFrom('status', 'error', 'wave', 'agent_id'), value)
  const step = fc.tuple(
    fc.constantFrom('apply', 'checklist', 'plan'),
    fields,
    fc.constantFrom('a', '02-B', '007'),
    fields,
  )
  const load = (text) => parse(text.replace(/\r\n?/g, '\n')) ?? {}
  const merge = (target, changes) => {
    for (const [key, change] of Object.entries(changes)) {
      if (change === null) delete target[key]
      else target[key] = change
    }
  }
  // A stage with no keys may be absent, null or empty.
  const settled = ({ stages, ...rest }) => ({
    ...rest,
    stages: Object.fromEntries(
      Object.entries(stages ?? {}).filter(([, keys]) => Object.keys(keys ?? {}).length > 0),
    ),
  })

  const project = scratchProject()
  const property = fc.property(
    starts,
    fc.array(step, { minLength: 1, maxLength: 4 }),
    (start, steps) => {
      project.write(FILE, start)
      const expected = load(start)
      for (const [stage, stageFields, id, taskFields] of steps) {
        updateStatus(project.root, 'demo', {
          currentStage: stage,
          stages: { [stage]: stageFields },
          tasks: [{ id, ...taskFields }],
        })
        expected.current_stage = stage
        expected.stages ??= {}
        expected.stages[stage] ??= {}
        merge(expected.stages[stage], stageFields)
        expected.tasks ??= []
        if (!expected.tasks.some((task) => task.id === id)) expected.tasks.push({ id })
        merge(
          expected.tasks.find((task) => task.id === id),
          taskFields,
        )
      }
      const result = project.read(FILE)
      expect(settled(load(result))).toEqual(settled(expected))
      for (const comment of start.match(/# [\w ]+/g) ?? []) expect(result).toContain(comment)
    },
  )
  fc.assert(property, { seed: 3, numRuns: 150 })
})
