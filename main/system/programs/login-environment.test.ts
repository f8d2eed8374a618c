import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { english } from '../testing/english'
import { scratchFolder } from '../testing/scratch'
import { withLoginEnvironment } from './login-environment'

function userWith(profile: string) {
  const HOME = scratchFolder()
  fs.writeFileSync(path.join(HOME, '.bash_profile'), profile)
  return { HOME, SHELL: '/bin/bash', PATH: '/inherited:/usr/bin', EDITOR: 'nano' }
}

const PROFILE = `echo "Welcome: PATH=/no {}"; cd /; PATH="/my tools:.:/usr/bin"
export EDITOR=vim CLAUDE_CODE_USE_BEDROCK=1 NOTE='two
A=行'`

test("from a launcher, the login shell's variables and PATH come first, whatever its start-up files print", async () => {
  const user = userWith(PROFILE)
  const { environment, warning } = await withLoginEnvironment(user, { isFromTerminal: false })
  expect(warning).toBeNull()
  expect(environment).toMatchObject({
    PATH: '/my tools:/usr/bin:/inherited',
    EDITOR: 'vim',
    CLAUDE_CODE_USE_BEDROCK: '1',
    NOTE: 'two\nA=行',
  })
  expect(Object.keys(environment).join(' ')).not.toMatch(/WAVEDECK|ELECTRON|PWD|SHLVL/)
})

test("from a terminal, that terminal's environment holds", async () => {
  const user = userWith(PROFILE)
  const { environment } = await withLoginEnvironment(user, { isFromTerminal: true })
  expect(environment).toEqual({ ...user, PATH: '/inherited:/usr/bin:/my tools' })
})

test('a shell that gives no answer leaves the environment as it is, with a warning', async () => {
  const user = userWith('exit 1')
  const { environment, warning } = await withLoginEnvironment(user, { isFromTerminal: false })
  expect([environment, english(warning.message)]).toEqual([
    user,
    expect.stringContaining('ended before'),
  ])
})
