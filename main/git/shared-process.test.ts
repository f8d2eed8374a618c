import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { invokeShared } from './shared-process'
import { scratchRepository } from './testing/repository'

function transact(repo, command: string) {
  const { folder, environment } = repo
  const input = `start\n${command}\ncommit\n`
  return invokeShared(
    { folder, environment, args: ['update-ref', '--stdin'], input },
    'commit: ok\n',
  )
}

test('each call has its own answer, and its effect is there when it resolves', async () => {
  const repo = scratchRepository()
  const create = async (name: string) => {
    const result = await transact(repo, `create refs/heads/${name} ${repo.start}`)
    expect(result).toEqual({ exitCode: 0, stdout: 'start: ok\ncommit: ok\n', stderr: '' })
    expect(fs.existsSync(path.join(repo.folder, '.git/refs/heads', name))).toBe(true)
  }
  await create('first')
  await create('second')
  await Promise.all(['a', 'b', 'c'].map(create))
})

test('a refusal reaches only its own caller, and the next call works', async () => {
  const repo = scratchRepository()
  await transact(repo, `create refs/heads/taken ${repo.start}`)
  const [refused, beside] = await Promise.all([
    transact(repo, `create refs/heads/taken ${repo.start}`),
    transact(repo, `create refs/heads/beside ${repo.start}`),
  ])
  expect(refused).toMatchObject({ exitCode: 128, stderr: expect.stringMatching(/already exists/) })
  expect(beside.exitCode).toBe(0)
  expect((await transact(repo, `create refs/heads/after ${repo.start}`)).exitCode).toBe(0)
})

test('it sees what another Git has done since it started', async () => {
  const repo = scratchRepository()
  await transact(repo, `create refs/heads/change ${repo.start}`)
  const next = repo.commit({ 'a.txt': 'a' })
  repo.run('branch', '--force', 'change', next)
  const stale = await transact(repo, `update refs/heads/change ${next} ${repo.start}`)
  expect(stale.stderr).toMatch(/but expected/)
})

test('a Git that cannot start is a failure, and not a wait', async () => {
  const repo = scratchRepository()
  const result = await transact({ ...repo, environment: { PATH: repo.folder } }, 'verify HEAD')
  expect(result.exitCode).not.toBe(0)
  expect(result.stderr).toMatch(/ENOENT/)
})
