import fs from 'node:fs'
import { expect, test } from 'vitest'
import { planOf, problemsFrom, scratchProject } from '../testing/fixtures'
import { editTasks } from './editing/edit'
import { readPlan, updatePlan } from './file'

const FILE = '.cc-spec/changes/demo/tasks.md'
const complete = (text, file) => editTasks(text, file, [{ id: 'A', status: 'completed' }])

test.each([
  ['proposal.md', /Write tasks\.md/],
  ['tasks.md.txt', /Rename tasks\.md\.txt/],
])('a change with only %s says what to do', (name, remedy) => {
  const project = scratchProject()
  project.write(`.cc-spec/changes/demo/${name}`, '')
  expect(problemsFrom(() => readPlan(project.root, 'demo'))).toMatchObject([
    { file: FILE, remedy: expect.stringMatching(remedy) },
  ])
})

test('an update keeps what was edited since the last read, and the encoding', () => {
  const project = scratchProject()
  const saved = (status, note) =>
    Buffer.from(`\ufeff${planOf([[0, 'A', '-', status]])}${note}`, 'utf16le').swap16()
  project.write(FILE, saved('空闲', ''))
  readPlan(project.root, 'demo')
  project.write(FILE, saved('空闲', '- [x] 新的一项\r\n'))

  expect(updatePlan(project.root, 'demo', complete).tasks[0].status).toBe('completed')
  expect(project.bytes(FILE)).toEqual(saved('完成', '- [x] 新的一项\r\n'))
})

test('writes neither an unchanged plan nor a broken one', () => {
  const project = scratchProject()
  const text = planOf([[0, 'A', '-', 'completed']])
  const { ino } = fs.statSync(project.write(FILE, text))

  updatePlan(project.root, 'demo', complete)
  const problems = problemsFrom(() =>
    updatePlan(project.root, 'demo', () => planOf([[0, 'A', 'A']])),
  )

  expect(problems).toMatchObject([{ file: FILE, line: 3 }])
  expect(fs.statSync(project.at(FILE)).ino).toBe(ino)
  expect(project.read(FILE)).toBe(text)
})
