import { spawn, type ChildProcess } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import fs from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type { CheckRun } from '#contract/evidence'
import { REPORT_START } from '../agents/sandbox/enclose'
import type { Checkout } from '../git/core'
import type { Task } from '../specs/plan/model'
import { OutputLog } from '../system/logs/output-log'
import { learnSecrets } from '../system/logs/secrets'
import { environmentError, explained } from '../system/problem'
import { OWN_GROUP, type ProcessTree } from '../system/processes/process-tree'
import { shellCommand, type Program } from '../system/programs/shell'
import { causeIn, oneLine } from '../system/text'
import { logFile, outputTail } from './check-log'

/** The name of the run of `worktree.setup` that kept the checks from running. */
export const SET_UP = 'set-up'
/** The pauses between tries to start a command. Together they outlast an update that replaces the launcher. */
const START_PAUSES_MS = [500, 1500, 4000]

export interface Check extends Pick<CheckRun, 'name' | 'command'> {
  /** The task whose `verify:` it is. */
  task?: string
}

/** The project's checks, then the tasks' own commands. Each runs once. */
export function checksFor(
  projectChecks: Record<string, string>,
  tasks: Pick<Task, 'id' | 'checklist'>[],
): Check[] {
  const named = Object.entries(projectChecks).map(([name, command]) => ({ name, command }))
  const verifying = tasks.flatMap(({ id, checklist }) =>
    checklist.flatMap(({ verify, skipped }) =>
      verify && !skipped ? { name: null, command: verify, task: id } : [],
    ),
  )
  return withoutRepeats([...named, ...verifying])
}

export function withoutRepeats(checks: Check[]): Check[] {
  const seen = new Set<string>()
  return checks.filter((check) => !seen.has(identityOf(check)) && seen.add(identityOf(check)))
}

/** The same for two checks that must give the same result on one tree. */
export function identityOf({ command, task }: Check, otherwise = ''): string {
  return isPerTask(command) ? `${task ?? otherwise}\0${command}` : command
}

export function isPerTask(command: string): boolean {
  return command.includes('WAVEDECK_TASK_ID')
}

export function hasFailed({ outcome }: CheckRun): boolean {
  return outcome !== 'passed'
}

/** Where a check runs, and what its result is tied to. */
export interface CheckSite extends Pick<CheckRun, 'commit' | 'tree'> {
  checkout: Checkout
  logFolder: string
  timeoutMs: number
  /** Puts the command in the sandbox. */
  enclose?: (program: Program) => Program
  onOutput?: (text: string) => void
}

/**
 * Runs a command to its end or its timeout. Nothing that it started outlives it. A command that the
 * sandbox never started has no result: it is tried again, and in the end this throws.
 */
export async function runCheck(
  check: Check,
  site: CheckSite,
  processes: ProcessTree,
  signal: AbortSignal,
): Promise<CheckRun> {
  for (let tries = 0; ; tries++) {
    const { run, hasStarted } = await runOnce(check, site, processes, signal)
    if (run.outcome !== 'failed' || (await hasStarted)) return run
    const pause = START_PAUSES_MS[tries]
    if (pause === undefined) throw notStarted(run, site.logFolder)
    await sleep(pause, undefined, { signal })
  }
}

function notStarted({ id, command }: CheckRun, logFolder: string): Error {
  return environmentError(
    explained('check.notStarted', {
      command: oneLine(command, 120),
      cause: causeIn(outputTail(logFolder, id, 4000)),
      log: logFile(logFolder, id),
    }),
  )
}

/** No exit code tells the launcher's failure from the command's, so the launcher reports the start. */
function reportsStart({ stdio: [, , , report] }: ChildProcess): Promise<boolean> {
  return new Promise((resolve) => {
    if (!report) return resolve(true)
    report.once('data', () => {
      resolve(true)
      report.destroy()
    })
    for (const end of ['close', 'error']) report.on(end, () => resolve(false))
  })
}

async function runOnce(
  check: Check,
  site: CheckSite,
  processes: ProcessTree,
  signal: AbortSignal,
): Promise<{ run: CheckRun; hasStarted?: Promise<boolean> }> {
  const { checkout, commit, tree, logFolder } = site
  const id = `${Date.now()}-${randomBytes(3).toString('hex')}`
  const program = shellCommand(check.command, checkout.environment)
  const launched = site.enclose?.(program) ?? program
  const { file, args, isVerbatim } = launched
  const isEnclosed = launched !== program
  fs.mkdirSync(logFolder, { recursive: true })
  learnSecrets(checkout.environment)
  const log = await OutputLog.open(logFile(logFolder, id), site.onOutput)
  const timeout = AbortSignal.timeout(site.timeoutMs)
  const start = performance.now()
  const result = (outcome: CheckRun['outcome'], exitCode: number | null): CheckRun => {
    const durationMs = Math.round(performance.now() - start)
    const { name, command } = check
    return {
      id,
      name,
      command,
      commit,
      tree,
      outcome,
      exitCode,
      durationMs,
      tests: null,
      excuse: null,
    }
  }

  try {
    const child = spawn(file, args, {
      cwd: checkout.folder,
      env: processes.mark({ ...checkout.environment, ...(isEnclosed && { [REPORT_START]: '1' }) }),
      stdio: ['ignore', log.target, log.target, ...(isEnclosed ? ['pipe' as const] : [])],
      windowsVerbatimArguments: isVerbatim,
      windowsHide: true,
      ...OWN_GROUP,
    })
    const hasStarted = reportsStart(child)
    log.follow(child)
    processes.adopt(child, { leadsGroup: true })
    await once(child, 'exit', { signal: AbortSignal.any([signal, timeout]) })
    return { run: result(child.exitCode === 0 ? 'passed' : 'failed', child.exitCode), hasStarted }
  } catch (error) {
    if (timeout.aborted && !signal.aborted) return { run: result('timeout', null) }
    throw error
  } finally {
    await processes.end()
    log.close()
  }
}
