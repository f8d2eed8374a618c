import { expect, test } from 'vitest'
import { planOf } from '../../testing/fixtures'
import { applyOperation } from './operations'
import { parsePlan } from '../parse'

const PLAN = planOf([[0, 'A']])
const itemsAfter = (operation) =>
  parsePlan(applyOperation(PLAN, 'tasks.md', operation), 'tasks.md')
    .tasks.at(-1)
    .checklist.map(({ text, checked }) => (checked ? `✓ ${text}` : text))
const [OWN] = itemsAfter({ op: 'arrange' })

test.each([
  ['- [ ] Save', ['Save']],
  ['[ ] Save', ['Save']],
  ['  * [x] Save', ['✓ Save']],
  ['1. Save', ['Save']],
  ['- [ ] Save\r\n  a tag\r\n- [ ] Load', ['Save a tag', 'Load']],
  ['[x](https://example.com) opens', ['[x](https://example.com) opens']],
  ['-1 is refused', ['-1 is refused']],
])('%j is read as it would be in the file', (text, expected) => {
  expect(itemsAfter({ op: 'add_item', task: 'A', text })).toEqual([OWN, ...expected])
  const task = { op: 'add_task', name: 'B', wave: 1, dependencies: [], items: [text] }
  expect(itemsAfter(task)).toEqual(expected)
})

test('a list that is pasted over an item replaces it', () => {
  const edit = { op: 'edit_item', task: 'A', was: OWN, text: '- [ ] Save\n- [ ] Load' }
  expect(itemsAfter(edit)).toEqual(['Save', 'Load'])
})
