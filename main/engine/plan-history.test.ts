import { expect, test } from 'vitest'

import { planOf, scratchProject } from '../specs/testing/fixtures'
import { systemClock } from '../system/clock'
import { ProjectStore } from '../system/project-store'
import { scratchFolder } from '../system/testing/scratch'
import { ChangeRegistry } from '../tasks/change-registry'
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
