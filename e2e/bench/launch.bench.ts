import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { builtFile } from '../support/build'
import { RunningCommand } from '../support/command'
import { requireRuntime } from '../support/desktop-host'
import { CHANGE, test, windowVariables } from '../support/fixtures'
import { compare } from './measure'
import { evenTasks } from './plans'

test('launch', async ({ sandbox }) => {
  sandbox.repo.plan(evenTasks(20))
  const { executable } = await requireRuntime()
  const env = { ...sandbox.env, ...(await windowVariables()) }
  const switches = process.getuid?.() === 0 ? ['--no-sandbox'] : []
  const args = [path.join(__dirname, 'launch-probe.cjs'), sandbox.repo.path, ...switches]

  /** Without Playwright, whose debugger would add the same long wait to both sides. */
  async function launch(variables: Record<string, string>): Promise<number> {
    const options = { cwd: sandbox.root, env: { ...env, ...variables } }
    const start = Date.now()
    const command = new RunningCommand(executable, args, options)
    await command.printed(/painted at .*\n/)
    // The app finishes its start meanwhile, as in any real use.
    await sleep(1500)
    command.kill('SIGTERM')
    const { stdout } = await command.finished
    return parseFloat(/painted at (.*)/.exec(stdout)[1]) - start
  }
  const until = (selector: string) =>
    launch({ BENCH_APP: builtFile('main/desktop.js'), BENCH_SELECTOR: selector })
  const readable = () => until('.card')
  const baseline = () => launch({ BENCH_SELECTOR: 'p' })
  const against = { against: 'An empty Electron window', unit: 'ms', rounds: 7, baseline }

  // Chromium keeps a script's compiled code from its second load on.
  for (const warmUp of [readable, readable, readable, baseline]) await warmUp()
  await compare({
    ...against,
    work: 'Launch to a board of 20 tasks that can be read',
    atMost: 1.5,
    ours: readable,
  })
  await compare({
    ...against,
    work: 'The same, if the plan has changed since the app quit',
    atMost: 1.5,
    ours() {
      fs.appendFileSync(path.join(sandbox.repo.path, '.cc-spec/changes', CHANGE, 'tasks.md'), '\n')
      return readable()
    },
  })
  await compare({
    ...against,
    work: 'The same, until the board takes input',
    ours: () => until('.card:not([inert] *)'),
  })
})
