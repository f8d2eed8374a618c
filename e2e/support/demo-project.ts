import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { expect } from '@playwright/test'
import { changeBranch, type Repository } from './repository'
import type { Sandbox } from './sandbox'

export const DEMO_CHANGE = 'settle-up'
export const DEMO_TASKS = [
  '01-MONEY',
  '02-LEDGER',
  '03-SPLIT',
  '04-CURRENCY',
  '05-TOTALS',
  '06-SETTLE',
]

/** The project of the one demo that was started in the sandbox. */
export function demoProject(sandbox: Sandbox): Repository {
  const demos = path.join(sandbox.wavedeckHome, 'demo')
  const names = fs.readdirSync(demos)
  expect(names).toHaveLength(1)
  return sandbox.repositoryAt(path.join(demos, names[0], 'fairshare'))
}

/** Checks that every task is merged, and that the change branch passes its tests in a new clone. */
export async function expectDemoMerged(
  sandbox: Sandbox,
): Promise<{ settlement: string; totals: string }> {
  const project = demoProject(sandbox)
  expect(await sandbox.statuses(DEMO_CHANGE, { cwd: project.path })).toEqual(
    Object.fromEntries(DEMO_TASKS.map((task) => [task, 'completed'])),
  )

  const clone = path.join(sandbox.root, 'result')
  project.git('clone', '--branch', changeBranch(DEMO_CHANGE), '.', clone)
  const node = (...args: string[]) =>
    execFileSync('node', args, { cwd: clone, env: sandbox.env, encoding: 'utf8' })

  // One file came with the project, and each task adds another.
  expect(fs.readdirSync(path.join(clone, 'test'))).toHaveLength(DEMO_TASKS.length + 1)
  expect(node('--test', '--test-reporter=tap')).toContain('# fail 0')
  const report = (command: string) => node(`bin/${command}.js`, 'examples/canoe-trip.txt')
  return { settlement: report('settle'), totals: report('totals') }
}
