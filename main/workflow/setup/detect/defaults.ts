import fs from 'node:fs'
import path from 'node:path'
import type { Config } from '../../../specs/config'
import { DEPENDENCY_FOLDERS } from '../../../worktrees/setup'
import { detectCommands } from './detect'

/** Fills in the project's own test command and set-up, where the configuration names none. */
export function withDetectedCommands(root: string, config: Config): Config {
  const { gate, worktree } = config
  const copiesDependencies = worktree.copy.some((entry) =>
    DEPENDENCY_FOLDERS.includes(path.basename(entry)),
  )
  const detectsSetup = worktree.detectsSetup && !copiesDependencies
  if (!gate.detectsChecks && !detectsSetup) return config

  const detected = detectCommands(root)
  const tests = Object.entries(detected.checks).filter(([name]) => name.startsWith('test'))
  const checks = gate.detectsChecks ? Object.fromEntries(tests) : gate.checks
  // A new checkout has no dependencies until something installs them. Checks need them, and so do husky's hooks.
  const needsSetup = Object.keys(checks).length > 0 || fs.existsSync(path.join(root, '.husky/_'))
  const setup = detectsSetup && needsSetup ? detected.setup : worktree.setup
  return { ...config, gate: { ...gate, checks }, worktree: { ...worktree, setup } }
}
