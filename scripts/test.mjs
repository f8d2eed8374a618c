// `npm test [-- <part> [arguments for its runner]]`: sets up what is missing, then runs the tests.
import { inPackages } from './setup/folders.mjs'
import { ensureInstalled } from './setup/install.mjs'
import { findProgram } from './setup/programs.mjs'
import { reportingFailures, say, SetupError } from './setup/report.mjs'
import { electronObstacle, run, runPlaywright } from './setup/runners.mjs'
import * as system from './setup/system-packages.mjs'

/** Playwright's projects, each with a function that says what keeps it from running here. */
const PROJECTS = {
  commands: () => undefined,
  agents: () => electronObstacle() ?? micromambaObstacle(),
  forges: micromambaObstacle,
  package: electronObstacle,
  electron: electronObstacle,
  chromium: browserObstacle,
}
const WITH_WINDOWS = ['agents', 'package', 'electron']
/** These install or package hundreds of megabytes and take minutes, so they run only when named. */
const ON_REQUEST = ['agents', 'forges', 'package']
const USUAL = Object.keys(PROJECTS).filter((project) => !ON_REQUEST.includes(project))

/** What each name runs. With no name, it is `quick`. */
const PARTS = {
  quick: { unit: true, projects: USUAL, filter: ['--grep=@quick'] },
  full: { unit: true, projects: USUAL },
  unit: { unit: true, projects: [] },
  runners: { unit: true, projects: [], mode: ['--mode=runners'] },
  e2e: { projects: USUAL },
  ...Object.fromEntries(Object.keys(PROJECTS).map((name) => [name, { projects: [name] }])),
}

function browserObstacle() {
  return system.findChromium() ? undefined : system.missingPrograms({ chromium: 'chromium' })
}

function micromambaObstacle() {
  if (findProgram('micromamba')) return undefined
  return 'micromamba, which installs programs that they need, is not on the PATH. See https://mamba.readthedocs.io.'
}

function runUnitTests(args) {
  return run([process.execPath, inPackages('vitest', 'vitest.mjs'), 'run', ...args])
}

function runEndToEndTests(projects, args, { mayLeaveOut }) {
  const runnable = []
  const leftOut = []
  for (const project of projects) {
    const obstacle = PROJECTS[project]()
    if (obstacle) leftOut.push(`The ${project} tests were NOT RUN, because ${obstacle}`)
    else runnable.push(project)
  }
  if (leftOut.length > 0 && !mayLeaveOut) throw new SetupError(leftOut.join('\n'))

  const selection = runnable.map((project) => `--project=${project}`)
  const passed = runPlaywright([...selection, ...args], {
    opensWindows: runnable.some((project) => WITH_WINDOWS.includes(project)),
  })
  // Last, where it is seen.
  for (const notice of leftOut) say(notice)
  return passed
}

await reportingFailures(() => {
  const [part = 'quick', ...args] = process.argv.slice(2)
  if (!Object.hasOwn(PARTS, part)) {
    const names = Object.keys(PARTS).join(', ')
    throw new SetupError(`There is no part "${part}". Name one of: ${names}.`)
  }
  system.requireNodeAndGit()
  ensureInstalled()

  const { unit, projects, filter = [], mode = [] } = PARTS[part]
  const results = []
  if (unit) results.push(runUnitTests([...mode, ...args]))
  if (projects.length > 0) {
    const mayLeaveOut = projects.length > 1 && !process.env.CI
    results.push(runEndToEndTests(projects, [...filter, ...args], { mayLeaveOut }))
  }
  process.exitCode = results.every(Boolean) ? 0 : 1
})
