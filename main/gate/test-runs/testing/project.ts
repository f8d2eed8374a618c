import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { promisify } from 'node:util'
import { BARE_ENVIRONMENT, scratchFolder, writeFile } from '../../../system/testing/scratch'
import { withReporting } from '../environment'
import { focusedCommand } from '../focus'
import { readTestReport } from '../read'

const OWN_PACKAGES = path.resolve(__dirname, '../../../../node_modules')
/** These are not dependencies of the project, since only one tier of tests needs them. */
const PINNED = { jest: '30.5.2', mocha: '12.0.3', pnpm: '10.34.10' }

/** Gives a `node_modules` folder that has them, which npm fills on first use. */
export async function installRunners() {
  const cache = process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache')
  const folder = path.join(cache, 'wavedeck/runners', Object.entries(PINNED).flat().join('-'))
  if (!fs.existsSync(folder)) {
    fs.mkdirSync(path.dirname(folder), { recursive: true })
    const staging = fs.mkdtempSync(`${folder}-installing-`)
    writeFile(path.join(staging, 'package.json'), JSON.stringify({ dependencies: PINNED }))
    const args = ['install', '--prefix', staging, '--no-audit', '--no-fund', '--ignore-scripts']
    await promisify(execFile)('npm', args, { cwd: staging })
    fs.renameSync(staging, folder)
  }
  return path.join(folder, 'node_modules')
}

/** A checkout with these files, in which commands run as checks do. */
export function project(files, packages = OWN_PACKAGES) {
  const folder = scratchFolder()
  const reportFolder = scratchFolder()
  for (const [name, text] of Object.entries(files)) writeFile(path.join(folder, name), text)
  fs.mkdirSync(path.join(folder, 'node_modules'))
  fs.symlinkSync(path.join(packages, '.bin'), path.join(folder, 'node_modules/.bin'))
  const read = (output, newFiles = []) => readTestReport({ output, folder, reportFolder, newFiles })

  async function run(command) {
    const before = fs.readdirSync(folder)
    const log = path.join(scratchFolder(), 'log')
    const descriptor = fs.openSync(log, 'a')
    // Compilers keep their toolchains and caches in the home folder.
    const env = withReporting({ ...BARE_ENVIRONMENT, HOME: os.homedir(), CI: 'true' }, reportFolder)
    const stdio = ['ignore', descriptor, descriptor]
    const [code] = await once(
      spawn('/bin/sh', ['-c', command], { cwd: folder, env, stdio }),
      'exit',
    )
    fs.closeSync(descriptor)
    const newFiles = fs
      .readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !before.includes(name))
      .map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
    const output = fs.readFileSync(log, 'utf8')
    return { code, output, report: await read(output, newFiles) }
  }

  /** Runs the whole command, and then the focused one. */
  async function runFocused(command, testFiles) {
    const { report } = await run(command)
    const readFile = (file) => files[file]
    const focused = focusedCommand({ command, report, testFiles, readFile })
    if (!focused) throw new Error(`\`${command}\` could not be focused.`)
    return run(focused)
  }

  return { folder, reportFolder, read, run, runFocused }
}

/** A report in short: its counts, and a line for each test. */
export function outlineOf({ runners, passed, failed, skipped, broken, hasAllNames, tests }) {
  const marks = { passed: '+', failed: '!', skipped: '-' }
  return {
    runners,
    counts: { passed, failed, skipped, broken },
    hasAllNames,
    tests: tests
      .map(({ outcome, name, file }) => `${marks[outcome]} ${name}${file ? ` @ ${file}` : ''}`)
      .sort(),
  }
}
