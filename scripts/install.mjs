// Installs the packages unless they match the lockfile already, for tools that run before the tests.
// With `--electron`, it also fetches Electron's runtime.
import { obtainRuntime } from './setup/electron-runtime.mjs'
import { ensureInstalled } from './setup/install.mjs'
import { reportingFailures } from './setup/report.mjs'
import { requireNodeAndGit } from './setup/system-packages.mjs'

await reportingFailures(() => {
  requireNodeAndGit()
  ensureInstalled()
  if (process.argv.includes('--electron')) obtainRuntime({ insist: true })
})
