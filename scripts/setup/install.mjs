import fs from 'node:fs'
import path from 'node:path'
import { root } from './folders.mjs'
import { runAloud } from './programs.mjs'
import { say, SetupError } from './report.mjs'

export function ensureInstalled() {
  if (isInstalled(root)) return

  say('Installing the packages.')
  // The log level is named because `npm start --silent` would hide the reason for a failure.
  const args = ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
  if (!runNpm(args)) {
    throw new SetupError('`npm ci` failed. Fix the cause that it gives above, and run this again.')
  }
}

/**
 * Compares the lockfile with npm's own record of what it installed. File times would not do: a
 * checkout touches the lockfile without changing it.
 */
export function isInstalled(project) {
  const wanted = readPackages(path.join(project, 'package-lock.json'))
  const installed = readPackages(path.join(project, 'node_modules', '.package-lock.json'))
  if (!wanted || !installed) return false

  return Object.entries(wanted).every(([folder, { version, optional }]) => {
    if (folder === '') return true
    // Optional packages are mostly builds for other platforms.
    return folder in installed ? installed[folder].version === version : optional === true
  })
}

function readPackages(lockfile) {
  try {
    return JSON.parse(fs.readFileSync(lockfile, 'utf8')).packages
  } catch {
    // `npm ci` writes a missing record, and explains a broken lockfile better than we could.
    return undefined
  }
}

/** Through Node where npm says where it is, since on Windows `npm` itself needs a shell. */
function runNpm(args) {
  const npm = process.env.npm_execpath
  const isNpm = npm && path.basename(npm) === 'npm-cli.js'
  return isNpm ? runAloud(process.execPath, [npm, ...args]) : runAloud('npm', args)
}
