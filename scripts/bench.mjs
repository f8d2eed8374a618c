// `npm run bench [-- <part of a file's name>]`: sets up what is missing, then measures.
import { ensureInstalled } from './setup/install.mjs'
import { reportingFailures, SetupError } from './setup/report.mjs'
import { electronObstacle, runPlaywright } from './setup/runners.mjs'
import * as system from './setup/system-packages.mjs'

await reportingFailures(() => {
  if (process.platform !== 'linux')
    throw new SetupError('The benchmarks read /proc, so they run only on Linux.')
  system.requireNodeAndGit()
  ensureInstalled()
  const obstacle = electronObstacle() ?? system.missingPrograms({ tmux: 'tmux' })
  if (obstacle) throw new SetupError(`The benchmarks cannot run, because ${obstacle}`)

  const args = ['--config=e2e/bench', ...process.argv.slice(2)]
  process.exitCode = runPlaywright(args, { opensWindows: true }) ? 0 : 1
})
