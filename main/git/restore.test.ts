import { expect, test } from 'vitest'
import { restorePaths } from './snapshot'
import { scratchRepository } from './testing/repository'

test('only the named files go back, and one that was new is deleted', async () => {
  const repo = scratchRepository()
  const commit = repo.commit({ 'a*.txt': 'old', 'ab.txt': 'old' })
  for (const file of ['a*.txt', 'ab.txt', 'new.txt']) repo.write(file, 'changed')
  await restorePaths(repo, commit, ['a*.txt', 'new.txt'])
  expect(repo.run('status', '--porcelain').trim()).toBe('M ab.txt')
})
