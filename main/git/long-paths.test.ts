import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { userEnvironment } from '../system/environment'
import { writeFile } from '../system/testing/scratch'
import { gitLine } from './core'
import { scratchRepository } from './testing/repository'
import { addWorktree, removeCleanWorktree } from './worktrees/worktree'

test("in Windows's way, a deep worktree is made and removed, with no setting changed and no link followed", async () => {
  const repo = scratchRepository()
  const deep = `${'a-long-folder-name/'.repeat(16)}file.txt`
  const environment = userEnvironment(repo.environment, 'win32')
  const repository = { folder: repo.folder, environment }
  repo.write(deep, 'deep')
  repo.write('.gitignore', 'linked\n')
  await gitLine(repository, ['add', '--all'])
  await gitLine(repository, ['commit', '--message', 'Go deep'])
  const settings = () => [repo.read('.git/config'), repo.read('../.gitconfig')]
  const before = settings()

  const folder = path.join(repo.home, '张 三', 'task')
  await addWorktree(repository, folder, { branch: 'task', createAt: 'main' })
  expect(await gitLine({ folder, environment }, ['config', 'core.longpaths'])).toBe('true')
  expect(fs.readFileSync(path.join(folder, deep), 'utf8')).toBe('deep')

  const outside = path.join(repo.home, 'outside')
  writeFile(path.join(outside, 'kept.txt'), '')
  fs.symlinkSync(outside, path.join(folder, 'linked'), 'junction')
  writeFile(path.join(folder, 'unsaved.txt'), '')
  await removeCleanWorktree(repository, folder, 'win32')
  fs.rmSync(path.join(folder, 'unsaved.txt'))
  await removeCleanWorktree(repository, folder, 'win32')

  expect(fs.existsSync(folder)).toBe(false)
  expect(fs.readdirSync(outside)).toEqual(['kept.txt'])
  expect(settings()).toEqual(before)
})
