import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { BARE_ENVIRONMENT, scratchFolder, writeFile } from '../system/testing/scratch'
import { git } from './core'
import { findTopLevel } from './repository'

test("a folder's file monitor is never started", async () => {
  const checkout = { folder: scratchFolder(), environment: BARE_ENVIRONMENT }
  await git(checkout, ['init'])
  fs.appendFileSync(path.join(checkout.folder, '.git/config'), '[core]\nfsmonitor = touch ran\n')
  writeFile(path.join(checkout.folder, 'file'), '')
  await git(checkout, ['add', 'file'])
  await git(checkout, ['status'])
  expect(fs.existsSync(path.join(checkout.folder, 'ran'))).toBe(false)
})

test('a folder that is made to look like a bare repository is no project', async () => {
  const folder = scratchFolder()
  writeFile(path.join(folder, 'HEAD'), 'ref: refs/heads/main\n')
  writeFile(
    path.join(folder, 'config'),
    '[core]\nrepositoryformatversion = 0\nbare = false\nworktree = .\n',
  )
  for (const name of ['objects', 'refs']) fs.mkdirSync(path.join(folder, name))
  await expect(findTopLevel({ folder, environment: BARE_ENVIRONMENT })).rejects.toThrow(
    'has no working files',
  )
})
