import { spawn } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import type { CheckRun } from '#contract/evidence'
import type { Checkout } from '../git/core'
import type { Item } from '../specs/plan/model'
import type { ProcessTree } from '../system/process-tree'
import { learnSecrets } from '../system/logs/secrets'
import { shellCommand } from '../system/programs/shell'
import { hideSecretsInLog, logFile } from './check-log'

export type Check = Pick<CheckRun, 'name' | 'command'>

/** The commands that prove a task: the project's checks, then its items' own. Each runs once. */
export function checksFor(projectChecks: Record<string, string>, items: Item[]): Check[] {
  const named = Object.entries(projectChecks).map(([name, command]) => ({ name, command }))
  const known = new Set(named.map(({ command }) => command))
  const verifying = new Set(
    items.flatMap(({ verify, skipped }) =>
      verify && !skipped && !known.has(verify) ? verify : [],
    ),
  )
  return [...named, ...[...verifying].map((command) => ({ name: null, command }))]
}

/** Where a check runs, and what its result is tied to. */
export interface CheckSite extends Pick<CheckRun, 'commit' | 'tree'> {
  checkout: Checkout
  logFolder: string
  timeoutMs: number
}

/** Runs a command to its end or its timeout. Nothing that it started outlives it. */
export async function runCheck(
  check: Check,
  site: CheckSite,
  processes: ProcessTree,
  signal: AbortSignal,
): Promise<CheckRun> {
  const { checkout, commit, tree, logFolder } = site
  const id = `${Date.now()}-${randomBytes(3).toString('hex')}`
  const { file, args, isVerbatim } = shellCommand(check.command, checkout.environment)
  fs.mkdirSync(logFolder, { recursive: true })
  // One file for both streams keeps their order, and no pipe can fill up or be held open.
  const log = fs.openSync(logFile(logFolder, id), 'a', 0o600)
  learnSecrets(checkout.environment)
  const timeout = AbortSignal.timeout(site.timeoutMs)
  const start = performance.now()
  const result = (outcome: CheckRun['outcome'], exitCode: number | null): CheckRun => {
    const durationMs = Math.round(performance.now() - start)
    return { id, ...check, commit, tree, outcome, exitCode, durationMs }
  }

  try {
    const child = spawn(file, args, {
      cwd: checkout.folder,
      env: processes.mark(checkout.environment),
      stdio: ['ignore', log, log],
      windowsVerbatimArguments: isVerbatim,
      windowsHide: true,
    })
    processes.rootPid = child.pid
    await once(child, 'exit', { signal: AbortSignal.any([signal, timeout]) })
    processes.rootPid = undefined
    return result(child.exitCode === 0 ? 'passed' : 'failed', child.exitCode)
  } catch (error) {
    if (timeout.aborted && !signal.aborted) return result('timeout', null)
    throw error
  } finally {
    await processes.end()
    processes.rootPid = undefined
    fs.closeSync(log)
    await hideSecretsInLog(logFile(logFolder, id))
  }
}
