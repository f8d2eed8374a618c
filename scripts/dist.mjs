// `npm run dist [-- <arguments for electron-builder>]`: packages the app for this system, in dist/.
import { ensureBuilt } from './setup/build.mjs'
import { findRuntime } from './setup/electron-runtime.mjs'
import { inPackages } from './setup/folders.mjs'
import { ensureInstalled } from './setup/install.mjs'
import { reportingFailures, say, SetupError } from './setup/report.mjs'
import { run } from './setup/runners.mjs'
import { STAND_IN_VERSION } from './setup/stand-in.mjs'
import { requireNodeAndGit } from './setup/system-packages.mjs'

/** electron-builder downloads the official runtime itself, unless this machine has had to do without. */
function runtimeArguments(args) {
  const runtime = findRuntime()
  if (!runtime?.isStandIn) return []
  if (!args.includes('--dir')) {
    throw new SetupError(
      'This machine has only the stand-in runtime, which is not fit to hand out. Add `-- --dir` for a folder to test.',
    )
  }
  say(`Packaging the stand-in runtime, Electron ${STAND_IN_VERSION}.`)
  return [`-c.electronDist=${runtime.folder}`, `-c.electronVersion=${STAND_IN_VERSION}`]
}

await reportingFailures(() => {
  const args = process.argv.slice(2)
  requireNodeAndGit()
  const runtime = runtimeArguments(args)
  ensureInstalled()
  ensureBuilt()
  const builder = [process.execPath, inPackages('electron-builder', 'cli.js')]
  const config = ['--config', 'electron-builder.config.cjs', '--publish', 'never']
  process.exitCode = run([...builder, ...config, ...runtime, ...args]) ? 0 : 1
})
