import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { ProjectStore } from '../../system/project-store'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { findBacklogs, markHandled } from './find'
import { convert, readSource } from './source'
import { suggestName } from './suggest-name'

const KIRO = '# Implementation Plan\n- [ ] 1. Keep books\n'

function projectWith(files) {
  const root = path.join(scratchFolder(), 'shop')
  for (const [name, text] of Object.entries(files)) writeFile(path.join(root, name), text)
  return root
}

test('what has open work is offered, until it is imported or dismissed', async () => {
  const root = projectWith({
    '.kiro/specs/loans/tasks.md': KIRO,
    'specs/001-done/tasks.md': '- [x] T001 Done\n',
    'prd.json': '{ broken',
    'backlog/tasks/task-1 - Lend.md': '---\nid: task-1\ntitle: Lend\nstatus: To Do\n---\n',
    'docs/plans/notes.md': '- [ ] Buy milk\n',
    'docs/plans/search.md': '## Task 1: Index\n## Task 2: Query ✅\n',
  })
  const outside = projectWith({ 'plan.md': '## Task 1: Private\n' })
  fs.symlinkSync(outside, path.join(root, 'plans'))
  const store = new ProjectStore(root, scratchFolder())
  markHandled(store, ['backlog/tasks'])
  expect(await findBacklogs(store)).toEqual([
    { path: '.kiro/specs/loans/tasks.md', format: 'kiro', tasks: 1, open: 1, isNew: true },
    { path: 'backlog/tasks', format: 'backlog.md', tasks: 1, open: 1, isNew: false },
    { path: 'docs/plans/search.md', format: 'plan', tasks: 2, open: 1, isNew: true },
  ])
})

test.each([
  ['.kiro/specs/Book Loans/tasks.md', KIRO, 'book-loans'],
  ['.kiro/specs/借书/tasks.md', KIRO, '借书'],
  ['specs/007-tag-picker/tasks.md', '# Tasks: Other\n- [ ] T001 A\n', 'tag-picker'],
  ['tasks.md', '# Implementation Plan: Card Index\n- [ ] 1. A\n', 'card-index'],
  ['docs/tasks.md', KIRO, 'keep-books'],
  ['docs/plans/2026-01-02-fines.md', '# Implementation Plan\n## Task 1: A\n', 'fines'],
  ['.claude/plans/witty-otter.md', '# Plan: Add search\n## Step 1: A\n', 'add-search'],
  ['.taskmaster/tasks/tasks.json', '{"tasks": [{"id": 1, "title": "A"}]}', 'shop-backlog'],
])('%s names its change after the feature', (file, text, name) => {
  const root = projectWith({ [file]: text })
  const source = readSource(root, { path: file })
  expect(suggestName(root, source, convert(root, source))).toBe(name)
})
