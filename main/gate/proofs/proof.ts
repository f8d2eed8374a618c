import { createHash } from 'node:crypto'
import type { CheckRun, Doubt, Proof, ProofName } from '#contract/evidence'
import { joined, type Message } from '#contract/message'
import type { ChangedFile } from '../../git/changed-files'
import type { Commit } from '../../git/commit'
import type { Checkout } from '../../git/core'
import type { StashedWork } from '../../git/stashed-work'
import type { Config } from '../../specs/config/model'
import type { Task } from '../../specs/plan/model'
import { oneLine, startOf } from '../../system/text'
import type { CheckResult } from '../check-results'
import type { Check } from '../checks'
import type { Failure } from '../failures'
import type { WorkMerge } from '../resolution/dropped-changes'
import type { Trial } from '../running/trial'

/** More than fits in a panel, and the diff is there for the rest. */
const EXCERPT_LENGTH = 4000

export type TrialOptions = Pick<
  Trial,
  'reuse' | 'trustsFailure' | 'stopsAtFailure' | 'timeoutMs' | 'sealed'
>

/** A commit to prove. `task` and `config` are as the user's checkout defines them: the agent can edit its worktree's copies. */
export interface Submission {
  task: Task
  config: Config
  repository: Checkout
  base: Commit
  head: Commit
  files: ChangedFile[]
  merges: WorkMerge[]
  /** Set where `base` has conflict markers, and so cannot be run. Here those files are as `head` has them. */
  resolved?: { base: Commit; files: ChangedFile[] }
  /** Set where reviewers have added to the work. Their version of a test takes the place of the base's. */
  reviewed?: { base: Commit; files: ChangedFile[] }
  /** What the agent has left in its stash. */
  stashed: StashedWork[]
  /** Whether the plan says that this file's tests are meant to change. */
  isAnnounced: (file: string) => boolean
  logFolder: string
  run(commit: Commit, checks: Check[], options?: TrialOptions): Promise<CheckResult[]>
  known(commit: Commit, checks: Check[]): Promise<(CheckResult | undefined)[]>
}

/** A proof, with what its agent needs to be told if it failed. */
export interface Finding extends Proof {
  failures: Failure[]
}

export function finding(
  name: ProofName,
  outcome: Proof['outcome'],
  text: Message,
  runs: CheckRun[] = [],
): Finding {
  return { name, outcome, text, runs, doubts: [], failures: [] }
}

export function failedFinding(
  name: ProofName,
  failures: Failure[],
  runs: CheckRun[] = [],
): Finding {
  const text = joined(
    failures.map(({ summary }) => summary),
    'clauses',
  )
  return { ...finding(name, 'failed', text, runs), failures }
}

export function doubtfulFinding(name: ProofName, doubts: Doubt[], runs: CheckRun[] = []): Finding {
  const text = joined(
    doubts.map(({ summary }) => summary),
    'clauses',
  )
  return { ...finding(name, 'in_doubt', text, runs), doubts }
}

/** An approval holds for as long as `subject` is the same. */
export function doubt(
  subject: unknown[],
  { before, after, output, ...rest }: Omit<Doubt, 'id' | 'approval'>,
): Doubt {
  const id = createHash('sha256')
    .update(JSON.stringify([rest.proof, ...subject]))
    .digest('hex')
    .slice(0, 8)
  const [shownBefore = '', shownAfter = '', shownOutput = ''] = [before, after, output].map(
    (text) => startOf(text, EXCERPT_LENGTH),
  )
  return {
    id,
    ...rest,
    before: shownBefore,
    after: shownAfter,
    output: shownOutput,
    approval: null,
  }
}

/** A test's name as a message shows it. */
export function quotedTest(name: string): string {
  return `“${oneLine(name, 80)}”`
}
