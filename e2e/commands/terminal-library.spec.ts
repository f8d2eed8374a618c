import fs from 'node:fs'
import path from 'node:path'
import { builtFile, projectRoot } from '../support/build'
import { RunningCommand } from '../support/command'
import { CHANGE, expect, test } from '../support/fixtures'

const PREBUILT = `prebuilds/${process.platform}-${process.arch}`

test('a terminal library that is missing or broken is named, with the cause @quick', async ({
  sandbox,
}) => {
  sandbox.repo.plan([{ id: '01-A', wave: 1 }])
  const installed = path.join(sandbox.root, 'installed')
  fs.cpSync(builtFile('main'), path.join(installed, 'main'), { recursive: true })
  const run = (...args: string[]) => {
    const options = { cwd: sandbox.repo.path, env: sandbox.env }
    const cli = path.join(installed, 'main/cli.js')
    return new RunningCommand(process.execPath, [cli, ...args], options).finished
  }
  async function expectBothToSay(cause: RegExp) {
    const [apply, doctor] = await Promise.all([run('apply', CHANGE), run('doctor', '--no-try')])
    expect([apply.code, doctor.code]).not.toContain(0)
    expect(apply.stderr).toMatch(cause)
    expect(apply.stderr).not.toContain('engine.log')
    expect(doctor.stdout).toMatch(cause)
  }

  await expectBothToSay(/node-pty, is not installed\.\s+Install Wavedeck again/)

  const library = path.join(installed, 'node_modules/node-pty')
  const restore = (part: string) =>
    fs.cpSync(path.join(projectRoot, 'node_modules/node-pty', part), path.join(library, part), {
      recursive: true,
    })
  for (const part of ['package.json', 'lib', PREBUILT]) restore(part)
  fs.writeFileSync(path.join(library, PREBUILT, 'pty.node'), 'for another system'.repeat(10))
  await expectBothToSay(/cannot be loaded: .*(invalid ELF header|mach-o)/)

  restore(PREBUILT)
  expect((await run('doctor', '--no-try')).stdout).not.toContain('Terminal')
  expect((await run('apply', CHANGE)).code).toBe(0)
})
