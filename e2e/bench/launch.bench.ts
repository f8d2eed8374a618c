import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { builtFile } from '../support/build'
import { RunningCommand } from '../support/command'
import { requireRuntime } from '../support/desktop-host'
import { test, windowVariables } from '../support/fixtures'
import { compare, milliseconds } from './measure'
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
    let command: RunningCommand
    const time = await milliseconds(() => {
      command = new RunningCommand(executable, args, options)
      return command.printed(/drawn/)
    })
    // It saves its caches meanwhile, as in any real use.
    await sleep(500)
    command.kill('SIGTERM')
    await command.finished
    return time
  }
  const ours = () => launch({ BENCH_APP: builtFile('main/desktop.js'), BENCH_SELECTOR: '.card' })
  const baseline = () => launch({ BENCH_SELECTOR: 'p' })

  // Chromium keeps a script's compiled code from its second load on.
  for (const warmUp of [ours, ours, baseline]) await warmUp()
  await compare({
    work: 'Launch to a board of 20 tasks',
    against: 'An empty Electron window',
    unit: 'ms',
    atMost: 1.5,
    rounds: 7,
    ours,
    baseline,
  })
})
