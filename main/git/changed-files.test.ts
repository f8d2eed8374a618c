import { expect, test } from 'vitest'
import { changedFiles, rangeSince } from './changed-files'
import { scratchRepository } from './testing/repository'

test('lists renames, binary files and line counts, and not later work on the base', async () => {
  const repo = scratchRepository()
  repo.run('switch', '--create', 'task')
  repo.run('mv', 'notes.txt', '笔记.txt')
  repo.commit({ 'code.js': 'one\ntwo\n', 'icon.png': Buffer.from([0, 1, 2]) })
  repo.run('switch', 'main')
  repo.commit({ 'later.txt': 'later\n' })
  const range = await rangeSince(repo, 'main', 'task')
  const files = await changedFiles(repo, range)
  expect(files).toMatchObject([
    { path: 'code.js', oldPath: null, operation: 'added', added: 2, removed: 0 },
    { path: 'icon.png', oldPath: null, operation: 'added', added: 0, removed: 0, isBinary: true },
    { path: '笔记.txt', oldPath: 'notes.txt', operation: 'renamed', added: 0, removed: 0 },
  ])
})
