import { expect, test } from 'vitest'
import { planOf, scratchProject } from '../specs/testing/fixtures'
import { systemClock } from '../system/clock'
import { ProjectStore } from '../system/project-store'
import { scratchFolder } from '../system/testing/scratch'
import { ChangeRegistry } from '../tasks/change/change-registry'
import { PlanHistory } from './plan-history'

const PLAN = '.cc-spec/changes/tags/tasks.md'
const ORIGINAL = planOf([
  [0, 'A'],
  [1, 'B', 'A'],
  [1, 'C'],
  [2, 'D', 'B'],
])

function setUp(underWay = new Set()) {
  const project = scratchProject()
  project.write(PLAN, ORIGINAL)
  const store = new ProjectStore(project.root, scratchFolder())
  const changes = new ChangeRegistry({ store, clock: systemClock, onError: null })
  changes.reload()
  const change = changes.find('tags')
  const history = new PlanHistory(change, (task) => underWay.has(task))
  return {
    change,
    history,
    move: (task, wave, before = null) => history.move({ task, wave, before }),
    board: () => change.plan.tasks.map(({ wave, id }) => `${wave}${id}`).join(' '),
    text: () => project.read(PLAN),
    editByHand(edit) {
      project.write(PLAN, edit(project.read(PLAN)))
      change.reload()
    },
  }
}

test('moves are undone and redone, and a new move ends the redoing', () => {
  const { history, move, board, text } = setUp()
  move('C', 1, 'B')
  move('C', 3)
  expect(board()).toBe('0A 1B 2D 3C')
  history.undo()
  expect(board()).toBe('0A 1C 1B 2D')
  history.undo()
  expect([text(), history.canUndo]).toEqual([ORIGINAL, false])
  history.redo()
  expect([board(), history.canRedo]).toEqual(['0A 1C 1B 2D', true])
  move('D', 3)
  expect(history.canRedo).toBe(false)
})

test('a move that is refused, or changes nothing, leaves no trace', () => {
  const { history, move, text } = setUp(new Set(['C']))
  expect(() => move('D', 0)).toThrow('D depends on B, so D cannot run before it')
  expect(() => move('B', 3)).toThrow('Move D later first')
  expect(() => move('C', 2)).toThrow('C is under way')
  move('B', 1, 'C')
  expect([text(), history.canUndo]).toEqual([ORIGINAL, false])
})

test('undoing keeps edits made by hand, and steps over a deleted task', () => {
  const { history, move, board, text, editByHand } = setUp()
  move('D', 3)
  move('C', 2)
  editByHand((plan) => `${plan.replace(/\| 2 \| C .*\n/, '').replace(/### C[^#]*/, '')}\nA note\n`)
  history.undo()
  history.undo()
  expect(board()).toBe('0A 1B 2D')
  expect(text()).toContain('A note')
})

test.each([
  [
    'an item is added to the task above',
    '- [ ] Do it\n\n### C',
    '- [ ] Do it\n- [ ] More\n\n### C',
  ],
  ['its last item is reworded', '- [ ] Do it\n\n### C', '- [ ] Do it well\n\n### C'],
  ['its row is changed', '| 0 | A | pending |', '| 0 | A | done |'],
  ['the row below is changed', '| 1 | C | pending | - |', '| 2 | C | pending | A |'],
])('a deleted task comes back after %s', (_, old, edited) => {
  const { history, text, editByHand } = setUp()
  history.edit({ op: 'delete_task', task: 'B' })
  editByHand((plan) => plan.replace(old, edited))
  const withoutB = text()
  history.undo()
  const aboveB = (lines) => lines.replace('### C', '### B')
  expect(text()).toBe(ORIGINAL.replace(aboveB(old), aboveB(edited)))
  history.redo()
  expect(text()).toBe(withoutB)
})

test('a deleted task comes back into a table with other columns, line ends and waves', () => {
  const { history, board, text, editByHand } = setUp()
  history.edit({ op: 'delete_task', task: 'B' })
  editByHand((plan) =>
    plan
      .replace(/^\| (\d)/gm, (_, wave) => `| ${Number(wave) + 5}`)
      .replace(/^\|.*/gm, (row) => (row.includes('Wave') ? `| Owner ${row}` : `| - ${row}`))
      .replaceAll('\n', '\r\n'),
  )
  history.undo()
  expect(board()).toBe('5A 5B 6C 7D')
  expect(text()).toContain('| - | 7 | D | pending | B |\r\n')
  expect(text()).not.toMatch(/[^\r]\n/)
})

const adding = { op: 'add_task', id: 'E', name: 'New', wave: 1, dependencies: [], items: ['Try'] }
const moving = ({ move }) => move('C', 3)
const editing = (operation) => (plan) => plan.history.edit(operation)

test.each([
  [
    'break a dependency',
    ({ move }) => move('C', 0),
    'A | pending | -',
    'A | pending | C',
    /A depends on C/,
  ],
  ['overwrite a wave', moving, '| 3 | C', '| 5 | C', /moved from wave 3 to wave 5/],
  [
    'overwrite a name',
    editing({ op: 'edit_task', task: 'C', name: 'Mine' }),
    'Mine',
    'Theirs',
    /C has been edited/,
  ],
  ['delete what was typed since', editing(adding), '] Try', '] Try hard', /E has been edited/],
  [
    'delete what is now needed',
    editing(adding),
    'D | pending | B',
    'D | pending | B, E',
    /D now depends/,
  ],
  [
    'take an id',
    editing({ op: 'delete_task', task: 'C' }),
    '| 2 | D',
    '| 1 | C | pending | - |\n| 2 | D',
    /has its id/,
  ],
  [
    'put a dependency later',
    editing({ op: 'delete_wave', wave: 1 }),
    'C | pending | -',
    'C | pending | D',
    /cannot depend/,
  ],
])('an undo that would %s is refused, and waits for its turn', (_, act, old, edited, message) => {
  const plan = setUp()
  const { history, text, editByHand } = plan
  history.edit({ op: 'add_item', task: 'A', text: 'Earlier' })
  const before = text()
  act(plan)
  editByHand((written) => written.replace(old, edited))
  const outside = text()
  expect(() => history.undo()).toThrow(message)
  expect(() => history.undo()).toThrow(message)
  expect(text()).toBe(outside)

  editByHand((written) => written.replace(edited, old))
  history.undo()
  expect(text()).toBe(before)
})

test('undoing an edit of dependencies keeps one that was added since', () => {
  const { history, text, editByHand } = setUp()
  history.edit({ op: 'edit_task', task: 'D', dependencies: ['A'] })
  editByHand((plan) => plan.replace('D | pending | A', 'D | pending | A, C'))
  history.undo()
  expect(text()).toContain('| D | pending | C, B |')
})

test('an undo does not change a task that has started since', () => {
  const underWay = new Set()
  const { history } = setUp(underWay)
  history.edit(adding)
  underWay.add('E')
  expect(() => history.undo()).toThrow('E is under way')
})

test('a deleted task can be got back after a restart', () => {
  const { change, history, text } = setUp()
  history.edit({ op: 'delete_task', task: 'C' })
  expect(text()).not.toBe(ORIGINAL)
  new PlanHistory(change, () => false).undo()
  expect(text()).toBe(ORIGINAL)
})
