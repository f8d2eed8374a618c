import type { CheckRun } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import { oneLine, someOf } from '../../system/text'
import { outputTail } from '../check-log'
import type { CheckResult } from '../check-results'
import { hasFailed, type Check } from '../checks'
import { areDocumentation, failedCheck, type Failure } from '../failures'
import { flakyNewTests } from './flaky-tests'
import {
  quotedTest,
  doubt,
  doubtfulFinding,
  failedFinding,
  finding,
  type Finding,
  type Submission,
} from './proof'

/** Every check passed on a clean checkout. One that was `retired` during the run is for a person to let go. */
export async function proveChecks(
  submission: Submission,
  results: CheckResult[],
  retired: Check[],
): Promise<Finding> {
  if (results.length === 0) return finding('checks', 'unproved', msg('proof.checks.none'))
  const failing = results.filter(({ run }) => hasFailed(run))
  const inForce = failing.filter(({ check }) => !retired.includes(check))
  if (inForce.length > 0) return failedFinding('checks', failuresOf(inForce, submission))
  if (failing.length > 0)
    return doubtfulFinding(
      'checks',
      failing.map((result) => retiredCheck(result, submission)),
    )

  const flaky = await flakyNewTests(submission, results)
  if (flaky.length > 0) return failedFinding('checks', flaky)

  const count = results.length
  const tests = Math.max(0, ...results.map(({ report }) => report?.passed ?? 0))
  const checks = msg('proof.checks', { count })
  const text = tests > 0 ? msg('proof.checks.withTests', { checks, count: tests }) : checks
  return finding(
    'checks',
    'passed',
    joined([text, ...describeExcuses(results.map(({ run }) => run))], 'clauses'),
  )
}

/** What failed on the way to these passes. */
export function describeExcuses(runs: CheckRun[]): Message[] {
  const all = runs.flatMap(({ excuse, command }) => {
    if (!excuse) return []
    const names = excuse.tests.map(quotedTest)
    const what =
      names.length > 0 && excuse.why !== 'crowded'
        ? someOf(names, 3)
        : `\`${oneLine(command, 120)}\``
    return msg(`check.excuse.${excuse.why}`, { what })
  })
  return [...new Map(all.map((text) => [JSON.stringify(text), text])).values()]
}

export function failuresOf(
  results: CheckResult[],
  { task, config, logFolder }: Pick<Submission, 'task' | 'config' | 'logFolder'>,
): Failure[] {
  return results
    .filter(({ run }) => hasFailed(run))
    .map(({ run, check }) => {
      const { summary, detail } = failedCheck(run, logFolder)
      if (check.task && check.task !== task.id) {
        const context = `It proves the task ${check.task}, which is merged, and must go on passing.`
        return {
          summary: msg('gate.brokeTask', { result: summary, task: check.task }),
          detail: `${detail}\n${context}`,
        }
      }
      const proved = task.checklist.filter(
        ({ verify }) => run.name === null && verify === run.command,
      )
      return { summary, detail, isDocumentation: areDocumentation(proved, config.scoring) }
    })
}

function retiredCheck(
  { check: { name, command }, run }: CheckResult,
  { config, logFolder }: Submission,
) {
  const after = (name !== null && config.gate.checks[name]) || ''
  return doubt([command, after], {
    proof: 'checks',
    summary: msg('doubt.retiredCheck', { command: oneLine(command, 120) }),
    file: null,
    before: command,
    after,
    output: outputTail(logFolder, run.id, 3000),
  })
}
