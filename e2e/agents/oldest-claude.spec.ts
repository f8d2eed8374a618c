import fs from 'node:fs'
import path from 'node:path'
import { claudeConfig, FINISH, say, StepModel } from '../support/claude'
import { CHANGE, expect, test } from '../support/fixtures'
import { installCli, PINNED } from '../support/install-cli'

test('the oldest Claude Code that is accepted asks, is sent back and is merged', async ({
  sandbox,
  fleet,
}) => {
  const program = path.join(sandbox.bin, 'claude')
  fs.rmSync(program)
  fs.symlinkSync(await installCli('claude'), program)
  const model = new StepModel({ '01-A': [say('Which colour?'), say('That is all.'), FINISH] })
  await sandbox.scriptModel(model.script)
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  expect(await fleet.run('doctor', '--no-try')).toContain(`✓ Claude Code ${PINNED.claude.version}`)

  const apply = sandbox.start(['apply', CHANGE])
  await apply.printed('Asks: Which colour?')
  await fleet.run('answer', '01-A', 'Blue')

  expect(await apply.finished).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Fell short'),
  })
  expect(sandbox.repo.mergedFiles()).toContain('01-A.txt')
})
