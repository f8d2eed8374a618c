import type { CheckRun } from '#contract/evidence'
import type { Flag } from '#contract/flag'
import type { DiffSize } from '#contract/task'
import { changedFiles, type CommitRange } from '../git/changed-files'
import type { Commit } from '../git/commit'
import type { Checkout } from '../git/core'
import { differsFromHead } from '../git/status'
import type { Config } from '../specs/config/model'
import type { Task } from '../specs/plan/model'
import { hasFailed } from './check-runner'
import { checksFor } from './checks'
import { areDocumentation, failedCheck, lowScore, type Failure } from './failures'
import { scoreTask } from './score'
import type { Refusal } from './supervisor/supervisor'
import { findFlags } from './tampering/find-flags'

/** A commit to judge. `task` and `config` are as the user's checkout defines them: the agent can edit its worktree's copies. */
export interface Submission {
  task: Task
  config: Config
  checkout: Checkout
  head: Commit
  range: CommitRange
  logFolder: string
}

export interface Judges {
  runChecks(): Promise<CheckRun[]>
  /** Undefined lets the work through. */
  review(runs: CheckRun[]): Promise<Refusal | undefined>
}

export interface Verdict {
  runs: CheckRun[]
  /** The tree that the checks are known to have run on. */
  checkedTree: string | null
  /** Empty if the work passed. */
  failures: Failure[]
  /** Set where the work passed its checks, and was refused in review. */
  refusal?: Refusal
}

/** Decides whether a commit may be merged. It merges nothing, and writes no task state. */
export async function judge(submission: Submission, judges: Judges): Promise<Verdict> {
  const { task, config, checkout, head } = submission
  const hasChecks = checksFor(config.gate.checks, task.checklist).length > 0
  // Edits that are kept out of the commit, such as to a script in `.cc-spec/`, may be what passes.
  const checkedTree = hasChecks && !(await differsFromHead(checkout)) ? head.tree : null
  const runs = await judges.runChecks()
  const score = scoreTask(task.checklist, config.scoring)
  const failures = [
    ...failuresOf(runs, submission),
    ...(score.passed ? [] : [lowScore(score, task.checklist, config.scoring)]),
  ]
  // The supervisor costs money, so it sees only work that has passed everything else.
  const refusal = failures.length === 0 ? await judges.review(runs) : undefined
  return { runs, checkedTree, failures: refusal ? [refusal.failure] : failures, refusal }
}

export function failuresOf(runs: CheckRun[], { task, config, logFolder }: Submission): Failure[] {
  return runs.filter(hasFailed).map((run) => {
    const proved = task.checklist.filter(
      ({ verify }) => run.name === null && verify === run.command,
    )
    return {
      ...failedCheck(run, logFolder),
      isDocumentation: areDocumentation(proved, config.scoring),
    }
  })
}

/** The size of the work, and where it weakens the commands that judge it. */
export async function measure({
  task,
  config,
  checkout,
  range,
}: Submission): Promise<{ diff: DiffSize; flags: Flag[] }> {
  const files = await changedFiles(checkout, range)
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
  const commands = checksFor(config.gate.checks, task.checklist).map(({ command }) => command)
  return {
    diff: { files: files.length, added: sum('added'), removed: sum('removed') },
    flags: await findFlags(checkout, range, files, commands),
  }
}
