import { spawnSync } from 'node:child_process'
import { expect, onTestFinished, test, vi } from 'vitest'
import { FolderWatcher } from '../system/folder-watcher'
import { branchFolders, isAncestor, moveBranch, readBranch, resolveCommit } from './refs'
import { scratchRepository } from './testing/repository'

test('a branch moves only from where it was seen', async () => {
  const repo = scratchRepository()
  const next = repo.commit({ 'a.txt': 'a' })
  await moveBranch(repo, 'change', { to: repo.start })
  await expect(moveBranch(repo, 'change', { to: next })).rejects.toThrow()
  await expect(moveBranch(repo, 'change', { from: next, to: next })).rejects.toThrow()
  await moveBranch(repo, 'change', { from: repo.start, to: next })
  expect(await readBranch(repo, 'change')).toMatchObject({ commit: next, checkedOutIn: undefined })
})

test('a branch is found by its whole name, with where it is checked out', async () => {
  const repo = scratchRepository()
  repo.run('branch', 'task/one')
  expect(await readBranch(repo, 'task')).toBeUndefined()
  expect((await readBranch(repo, 'main')).checkedOutIn).toBe(repo.folder)
})

test('a quiet "no" is not taken for "yes"', async () => {
  const repo = scratchRepository()
  const next = repo.commit({ 'a.txt': 'a' })
  expect(await isAncestor(repo, repo.start, next)).toBe(true)
  expect(await isAncestor(repo, next, repo.start)).toBe(false)
  expect(await isAncestor(repo, '1'.repeat(40), next)).toBe(false)
  expect(await resolveCommit(repo, 'missing')).toBeUndefined()
})

const hasReftable = String(spawnSync('git', ['init', '-h']).stdout).includes('ref-format')

test.for(['files', 'reftable'])(
  'a moved branch is noticed where refs are in %s',
  async (format, { skip }) => {
    if (format === 'reftable' && !hasReftable) skip()
    const repo = scratchRepository({ GIT_DEFAULT_REF_FORMAT: format })
    repo.run('branch', 'a/b/c')
    repo.run('pack-refs', '--all')
    const onChange = vi.fn()
    const watcher = new FolderWatcher(() => branchFolders(repo, ['a/b/']), onChange)
    onTestFinished(() => watcher.dispose())
    repo.run('branch', '--force', 'a/b/c', repo.run('commit-tree', '-m', 'Later', 'HEAD^{tree}'))
    await vi.waitFor(() => expect(onChange).toHaveBeenCalled(), 10_000)
  },
)
