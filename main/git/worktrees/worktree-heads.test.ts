import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BARE_ENVIRONMENT, scratchFolder } from '../../system/testing/scratch'
import { readBranch } from '../refs'
import { mayBeCheckedOutElsewhere } from './worktree-heads'

test('a branch is found wherever it is checked out, and Git is spared the search among tasks', async () => {
  const root = fs.realpathSync(scratchFolder())
  const [top, task] = [path.join(root, 'top'), path.join(root, 'task')]
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, env: BARE_ENVIRONMENT })
  const name = 'wavedeck/change/tags'
  const place = async (folder = top, branch = name) =>
    (await readBranch({ folder, environment: BARE_ENVIRONMENT }, branch)).checkedOutIn
  git(root, 'init', '-q', '--initial-branch=main', top)
  git(top, '-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '--allow-empty', '-mx')
  git(top, 'branch', name)
  git(top, 'worktree', 'add', '-q', '-b', 'wavedeck/task/tags/A', task)

  expect(mayBeCheckedOutElsewhere(top, `refs/heads/${name}`)).toBe(false)
  expect(await place()).toBeUndefined()
  expect([await place(top, 'main'), await place(task, 'main')]).toEqual([top, top])
  git(task, 'switch', '-q', name)
  expect(await place()).toBe(task)
  git(top, 'symbolic-ref', 'refs/heads/alias', `refs/heads/${name}`)
  git(task, 'symbolic-ref', 'HEAD', 'refs/heads/alias')
  expect(await place()).toBe(task)
})
