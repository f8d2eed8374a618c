import { expect, test } from 'vitest'
import { commitAll } from './commit'
import { scratchRepository } from './testing/repository'

const commit = (repo, paths = ['.env'], message = 'Work') =>
  commitAll(repo, { messages: async () => [message], unchanged: { paths, like: repo.start } })

test('with nothing to commit, the head stays', async () => {
  const repo = scratchRepository()
  repo.hook('pre-commit', 'exit 1')
  repo.write('.env', 'KEY=1')
  expect(await commit(repo)).toEqual({})
  expect(repo.run('rev-parse', 'HEAD')).toBe(repo.start)
})

test('an edit that was staged and then undone is nothing to commit', async () => {
  const repo = scratchRepository()
  const original = repo.read('notes.txt')
  repo.write('notes.txt', 'edited\n')
  repo.run('add', 'notes.txt')
  repo.write('notes.txt', original)
  expect(await commit(repo)).toEqual({})
  expect(repo.run('rev-parse', 'HEAD')).toBe(repo.start)
})

test('protected paths are left out, even once committed, and stay on disk', async () => {
  const repo = scratchRepository()
  repo.commit({ '.env': 'KEY=1', 'notes.txt': 'edited\n' })
  repo.write('code.js', '')
  await commit(repo, ['.env', 'notes.txt', '*.js'])
  expect(repo.run('diff', '--name-only', repo.start, 'HEAD')).toBe('code.js')
  expect(repo.read('.env')).toBe('KEY=1')
})

test('a message stays text', async () => {
  const repo = scratchRepository()
  const message = '--amend $(touch ran) `标签`'
  repo.write('code.js', '')
  await commit(repo, ['.env'], message)
  expect(repo.run('log', '--format=%s').split('\n')).toEqual([message, 'Save'])
})

test.each([
  ['exit 1', 'A Git hook refused the commit.'],
  ['echo lint failed; exit 1', 'lint failed'],
])('the hook "%s" refuses the commit', async (script, refused) => {
  const repo = scratchRepository()
  repo.hook('pre-commit', script)
  repo.write('code.js', '')
  expect(await commit(repo)).toEqual({ refused })
  expect(repo.run('rev-parse', 'HEAD')).toBe(repo.start)
})
