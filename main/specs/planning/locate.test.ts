import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { locatePlan } from './locate'

test('each place wins over those added before it', () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'wd-'))
  onTestFinished(() => fs.rmSync(folder, { recursive: true }))
  const write = (file, text = '') => {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true })
    fs.writeFileSync(path.join(folder, file), text)
  }
  const found = (id) => path.relative(folder, locatePlan(folder, 'task_plan.md', id))
  expect(locatePlan(folder, 'task_plan.md')).toBeUndefined()

  for (const place of [
    'docs/task_plan.md',
    '.planning/task_plan.md',
    '.planning/a/task_plan.md',
    'task_plan.md',
  ]) {
    write(place)
    expect(found()).toBe(place)
  }
  write('.planning/b/task_plan.md')
  write('.planning/.active_plan', Buffer.from('\ufeffb\r\n', 'utf16le'))
  expect(found()).toBe('.planning/b/task_plan.md')
  expect(found('a')).toBe('.planning/a/task_plan.md')
  expect(found('../docs')).toBe('.planning/b/task_plan.md')
})
