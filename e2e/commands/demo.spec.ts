import fs from 'node:fs'
import path from 'node:path'
import { demoProject, expectDemoMerged } from '../support/demo-project'
import { expect, test } from '../support/fixtures'

test('the headless demo merges its plan, for a user with no account and no set-up @quick', async ({
  sandbox,
}) => {
  fs.rmSync(path.join(sandbox.home, '.gitconfig'))
  fs.rmSync(path.join(sandbox.bin, 'claude'))

  const result = await sandbox.run(['demo', '--headless'], { cwd: sandbox.root })

  expect(result).toMatchObject({ code: 0 })
  expect(result.stdout).toMatch(/model is scripted/)
  expect(result.stdout).toContain(demoProject(sandbox).path)
  expect(result.stdout).toMatch(/02-LEDGER +Fell short: scored 55/)
  expect(result.stdout).toMatch(/03-SPLIT +Fell short: `node --test` exited with 1/)
  expect(result.stdout).toMatch(/05-TOTALS .*changes test\/table\.test\.js, whose old test/)

  const { settlement, totals } = await expectDemoMerged(sandbox)
  expect(settlement).toMatch(/Heron pays Otter +€16\.57\nBadger pays Otter +€38\.46/)
  expect(totals).toMatch(/Otter\.+€128\.50/)

  expect(fs.readdirSync(sandbox.home), "the user's home folder").toEqual([])
  await expect.poll(() => sandbox.processes(), { message: 'everything has ended' }).toEqual([])
})
