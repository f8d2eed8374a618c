import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { writeFile } from '../../system/testing/scratch'
import { scratchRepository } from '../testing/repository'
import { addWorktree, isWorktree, detachAt } from './worktree'

const NEW_BRANCH = { branch: 'task', createAt: 'main' }

function setUp() {
  const repo = scratchRepository()
  return { repo, folder: path.join(repo.home, 'worktrees', 'task') }
}

test('a failing hook is reported, and the worktree is whole and tracks nothing', async () => {
  const { repo, folder } = setUp()
  repo.run('config', 'branch.autoSetupMerge', 'always')
  const config = repo.read('.git/config')
  repo.hook('post-checkout', 'echo no tools; exit 3')
  expect(await addWorktree(repo, folder, NEW_BRANCH)).toEqual({ output: 'no tools', failed: true })
  expect(isWorktree(folder)).toBe(true)
  expect(repo.read('.git/config')).toBe(config)
})

test('a worktree that was deleted by hand comes back from its branch', async () => {
  const { repo, folder } = setUp()
  await addWorktree(repo, folder, NEW_BRANCH)
  fs.rmSync(folder, { recursive: true })
  await addWorktree(repo, folder, { branch: 'task' })
  expect(fs.readdirSync(folder)).toEqual(['.git', 'notes.txt'])
})

test('files that are in the way are kept, however often it is tried', async () => {
  const { repo, folder } = setUp()
  writeFile(path.join(folder, 'work.txt'), 'precious')
  await expect(addWorktree(repo, folder, NEW_BRANCH)).rejects.toThrow('already exists')
  await expect(addWorktree(repo, folder, { branch: 'task' })).rejects.toThrow('already exists')
  expect(fs.readdirSync(folder)).toEqual(['work.txt'])
})

test('a scratch worktree is reset without moving the branch that a check left it on', async () => {
  const repo = scratchRepository()
  const tip = repo.commit({ 'notes.txt': 'later' })
  repo.write('notes.txt', 'edited')
  await detachAt(repo, repo.start)
  expect([repo.read('notes.txt'), repo.run('rev-parse', 'main')]).toEqual(['start\n', tip])
})
