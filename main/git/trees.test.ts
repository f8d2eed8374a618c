import path from 'node:path'
import { expect, test } from 'vitest'
import { findProgram } from '../system/environment'
import { scratchFolder, writeFile } from '../system/testing/scratch'
import { scratchRepository } from './testing/repository'
import { stageAll } from './trees'

test('staging moves no branch and takes no secret, even if Git never gets its input', async () => {
  const repository = scratchRepository()
  const { folder, environment, run } = repository
  const ahead = repository.commit({ 'theirs.txt': 'theirs\n' })
  run('reset', '--hard', repository.start)
  repository.write('work.txt', 'work\n')
  repository.write('.env', 'SECRET=1\n')

  // This is what Git finds when the engine is killed just after starting it.
  const bin = scratchFolder()
  const script = `#!/bin/sh\nexec '${findProgram('git', environment, folder)}' "$@" </dev/null\n`
  writeFile(path.join(bin, 'git'), script, { mode: 0o755 })
  const PATH = `${bin}${path.delimiter}${environment.PATH}`
  await stageAll(
    { folder, environment: { ...environment, PATH } },
    { without: ['.env'], like: ahead },
  )

  expect(run('rev-parse', 'HEAD')).toBe(repository.start)
  expect(run('status', '--porcelain')).toBe('A  work.txt\n?? .env')
})
