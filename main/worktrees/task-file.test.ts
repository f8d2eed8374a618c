import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readBoxes } from '../specs/plan/markdown/boxes'
import { scratchFolder } from '../system/testing/scratch'
import { TaskFile } from './task-file'

/** Lines are boxes without their dash, such as `[x] Save`. */
const checklist = (lines) => lines.map((line) => `- ${line}\n`).join('')

function briefed(lines) {
  const worktree = scratchFolder()
  const file = new TaskFile(worktree)
  const items = readBoxes(checklist(lines))
  file.write(checklist(lines), items)
  const edit = (lines) => fs.writeFileSync(file.path, checklist(lines))
  return { worktree, file, items, edit, ticks: () => Object.fromEntries(file.takeTicks(items)) }
}

test.each([
  ['a tick', ['[ ] Save', '[ ] Load'], ['[ ] Save', '[X] Load'], { 1: true }],
  ['a new order', ['[ ] Save', '[ ] Load'], ['[x] Load', '[ ] Save'], { 1: true }],
  ['a deleted item', ['[x] Save', '[ ] Load'], ['[x] Load'], { 0: false, 1: true }],
  ['a reworded item', ['[ ] Tests pass'], ['[x] Most tests pass'], {}],
  ['an added item', ['[ ] Save'], ['[ ] Save', '[x] Save', '[x] More'], {}],
  ['items that read the same', ['[ ] Test', '[ ] Test'], ['[ ] Test', '[x] Test'], { 1: true }],
  [
    'items that the agent skipped',
    ['[x] Save', '[ ] Load'],
    ['[-] Save', '[-] Load'],
    { 0: false },
  ],
  ['an item that the plan skips', ['[-] Save'], ['[x] Save'], {}],
])('%s', (_name, planned, edited, expected) => {
  const { edit, ticks } = briefed(planned)
  edit(edited)
  expect(ticks()).toEqual(expected)
  expect(ticks()).toEqual({})
})

test('a file saved with a BOM and CRLF reads like a clean one', () => {
  const { file, ticks } = briefed(['[ ] Save', '[ ] 读取'])
  fs.writeFileSync(file.path, '\uFEFF- [x] Save\r\n- [x] 读取\r\n')
  expect(ticks()).toEqual({ 0: true, 1: true })
})

test('a deleted file has no ticks, and needs writing anew', () => {
  const { file, items, ticks } = briefed(['[x] Save'])
  expect(file.matches(items)).toBe(true)
  fs.rmSync(file.path)
  expect(ticks()).toEqual({ 0: false })
  expect(file.matches(items)).toBe(false)
})

test('a tick that the user made in the plan stands', () => {
  const { file } = briefed(['[ ] Save'])
  expect(file.takeTicks(readBoxes('- [x] Save')).size).toBe(0)
})

test("a new engine finds the ticks that it missed, and keeps the agent's notes", () => {
  const { worktree, items, edit } = briefed(['[ ] Save'])
  edit(['[x] Save', 'A note'])
  const file = new TaskFile(worktree)
  file.adopt(items)
  expect([...file.takeTicks(items)]).toEqual([[0, true]])

  file.write('- [x] Save\n', items)
  const previous = path.join(path.dirname(file.path), 'task.previous.md')
  expect(fs.readFileSync(previous, 'utf8')).toContain('A note')
})
