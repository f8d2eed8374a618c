import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { withLoginPath } from './login-path'
import { english } from '../testing/english'
import { scratchFolder } from '../testing/scratch'

function userWith(profile: string) {
  const HOME = scratchFolder()
  fs.writeFileSync(path.join(HOME, '.bash_profile'), profile)
  return { HOME, SHELL: '/bin/bash', PATH: '/inherited:/usr/bin' }
}

test("the login shell's PATH comes after the inherited one, whatever its start-up files print", async () => {
  const { environment, warning } = await withLoginPath(
    userWith('echo "Welcome: PATH=/no"; PATH="/my tools:.:/usr/bin"'),
  )
  expect([environment.PATH, warning]).toEqual(['/inherited:/usr/bin:/my tools', null])
})

test('a shell that gives no answer leaves the PATH as it is, with a warning', async () => {
  const { environment, warning } = await withLoginPath(userWith('exit 1'))
  expect([environment.PATH, english(warning.message)]).toEqual([
    '/inherited:/usr/bin',
    expect.stringContaining('ended before'),
  ])
})
