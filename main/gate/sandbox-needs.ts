import { homeOf, guardedFolders } from '../agents/sandbox/boundary'
import { refusedFolders, refusedHosts, refusedPorts } from '../agents/sandbox/refusals'
import { CHECKS_OUTSIDE } from '../agents/sandbox/rules'
import { outputTail } from './check-log'
import type { CheckResult } from './check-results'
import type { CheckRunner } from './check-runner'
import { hasFailed, SET_UP } from './checks'
import { failingTests } from './running/known-failures'
import type { Trial } from './running/trial'

const OUTPUT_BYTES = 256 * 1024
/** One host or folder often hides the next. */
const MAX_TRIES = 3

export interface SandboxNeeds {
  /** With these, the checks do as well as outside. */
  rules: string[]
  /** What failed without them. */
  failing: CheckResult[]
}

/**
 * Finds out whether checks fail because of the sandbox, and the least that has to be opened. It runs them
 * outside, so the trial's commit must be the user's own.
 */
export async function findSandboxNeeds(
  checks: CheckRunner,
  trial: Trial,
): Promise<SandboxNeeds | undefined> {
  const failingWith = async (sandboxRules: string[]) => {
    const reuse = sandboxRules.length > 0 ? 'passed' : 'any'
    const results = await checks.run({ ...trial, sandboxRules, reuse, trustsFailure: true })
    return results.filter(({ run }) => hasFailed(run))
  }
  const failing = await failingWith([])
  // The sandbox refuses at once, and a second wait for the time limit would tell nothing.
  if (failing.every(({ run }) => run.outcome === 'timeout')) return undefined
  const outside = weigh(await failingWith([CHECKS_OUTSIDE]))
  if (outside >= weigh(failing)) return undefined

  const rules: string[] = []
  for (let left = failing, tries = 0; tries < MAX_TRIES; tries++) {
    const more = refusalsIn(left, checks, trial).filter((rule) => !rules.includes(rule))
    if (more.length === 0) break
    rules.push(...more)
    left = await failingWith(rules)
    if (weigh(left) <= outside) return { rules, failing }
  }
  return { rules: [CHECKS_OUTSIDE], failing }
}

/** How much failed. After a failed set-up, nothing ran. */
function weigh(failing: CheckResult[]): number {
  if (failing.some(({ run }) => run.name === SET_UP)) return Infinity
  return failing.reduce((sum, result) => sum + (failingTests(result).length || 1e6), 0)
}

function refusalsIn(failing: CheckResult[], checks: CheckRunner, { environment }: Trial): string[] {
  const output = failing
    .map(({ run }) => outputTail(checks.logFolder, run.id, OUTPUT_BYTES))
    .join('\n')
  const places = { home: homeOf(environment), guarded: guardedFolders(checks.sandbox.policy()) }
  return [...refusedHosts(output), ...refusedPorts(output), ...refusedFolders(output, places)]
}
