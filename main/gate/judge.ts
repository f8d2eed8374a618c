import type { Approval, CheckRun, Doubt, Proof } from '#contract/evidence'
import { msg } from '#contract/message'
import type { CheckResult } from './check-results'
import { identityOf, type Check } from './checks'
import type { Failure } from './failures'
import { proveBothSides } from './proofs/both-sides'
import { proveChecks } from './proofs/checks-pass'
import { proveNewTests } from './proofs/new-tests'
import { proveOldTests } from './proofs/old-tests'
import type { Finding, Submission } from './proofs/proof'
import { proveSealedTests, type SealedFinding, type SealedTerms } from './proofs/sealed-tests'
import { proveSound } from './proofs/sound-commit'
import { proveWorkDone } from './proofs/work-done'
import type { TestReport } from './test-runs/report'

export interface Terms {
  /**
   * The current checks, the retired ones, and the `verify:` commands of the tasks that this one is
   * built on.
   */
  checks: Check[]
  retired: Check[]
  approvals: Approval[]
  sealed?: SealedTerms
  /** The text that the work adds, where that is known already. */
  added?: string[]
  /** An empty diff is no failure, because the work is merged already or is itself a merge. */
  mayBeEmpty: boolean
  /** The work has passed before, just as it is now. */
  isUnchanged: boolean
  /** Has the merge train check it. Undefined unless that passes. */
  checkMerged(): Promise<CheckResult[] | undefined>
  settle(checks: Check[]): Promise<{ tree: string; results: CheckResult[] }>
}

export interface Judgement {
  proofs: Proof[]
  runs: CheckRun[]
  /** The work has passed if there are no failures and no doubts. */
  failures: Failure[]
  doubts: Doubt[]
  /** The checks made this tree of the commit. It has to be committed, and judged in its place. */
  rewritten?: string
  sealed?: SealedFinding
}

/** Decides whether a commit may be merged. It merges nothing, and writes no task state. */
export async function judge(submission: Submission, terms: Terms): Promise<Judgement> {
  const findings = [await proveSound(submission), await proveWorkDone(submission, terms)]
  const conclude = (runs: CheckRun[]) => conclusionOf(findings, runs, terms.approvals)
  // An open item leaves the checks worth running, so that the agent hears of everything at once.
  const [sound, work] = findings
  if (sound?.outcome === 'failed' || work?.failures.some(({ isEmpty }) => isEmpty))
    return conclude([])

  const merged = work?.outcome === 'passed' ? await mergedResults(submission, terms) : undefined
  const { tree, results } = merged
    ? { tree: submission.head.tree, results: merged }
    : await terms.settle(terms.checks)
  const runs = results.map(({ run }) => run)
  if (tree !== submission.head.tree) return { ...conclude(runs), rewritten: tree }
  findings.push(await proveChecks(submission, results, terms.retired))
  const sofar = conclude(runs)
  if (sofar.failures.length + sofar.doubts.length > 0) return sofar

  const passing = results.filter(({ run }) => run.outcome === 'passed')
  // All must have ended before a failure of one is passed on, or its checks would outlive the round.
  const sealing = terms.sealed && proveSealedTests(submission, passing, terms.sealed)
  const proofs = [
    proveBothSides(submission),
    proveOldTests(submission, passing),
    proveNewTests(submission, passing),
  ]
  await Promise.allSettled([...proofs, sealing])
  const sealed = await sealing
  findings.push(...[...(await Promise.all(proofs)), sealed].filter((each) => each !== undefined))
  return { ...conclude(runs), sealed }
}

/**
 * Results on the merged code, which has to be checked anyway, spare the run on the commit alone. They will do unless
 * they leave open what this work did to the old tests: another task's tests could make up for a missing one.
 */
async function mergedResults(
  submission: Submission,
  terms: Terms,
): Promise<CheckResult[] | undefined> {
  if (terms.checks.length === 0 || terms.retired.length > 0) return undefined
  const merged = await terms.checkMerged()
  const results = terms.checks.flatMap((check) => {
    const result = merged?.find((each) => identityOf(each.check) === identityOf(check))
    return result ? { ...result, check } : []
  })
  if (results.length < terms.checks.length) return undefined

  const own = await submission.known(submission.head, terms.checks)
  // Where the two are one tree, or a formatter has to be heeded, the commit's own results are the ones.
  if (own.every(Boolean) || results.some(({ rewrote }) => rewrote)) return undefined
  const onBase = await submission.known(submission.base, terms.checks)
  return results.every((result, index) => namesOldTests(result, onBase[index]))
    ? results
    : undefined
}

/** Whether each test that passed on the base has passed here, by its name. */
function namesOldTests({ check, report }: CheckResult, base: CheckResult | undefined): boolean {
  if (!base) return check.name === null || !report
  if (!base.report) return !report
  if (!base.report.hasAllNames || !report?.hasAllNames || report.failed > 0) return false
  const passing = (tests: TestReport['tests']) =>
    tests.filter(({ outcome }) => outcome === 'passed').map(({ name }) => name)
  const names = new Set(passing(report.tests))
  const before = passing(base.report.tests)
  return new Set(before).size === before.length && before.every((name) => names.has(name))
}

function conclusionOf(findings: Finding[], runs: CheckRun[], approvals: Approval[]): Judgement {
  const proofs = findings.map(({ name, outcome, text, doubts, runs }) =>
    withApprovals({ name, outcome, text, doubts, runs }, approvals),
  )
  return {
    proofs,
    runs,
    failures: findings.flatMap(({ failures }) => failures),
    doubts: openDoubts(proofs),
  }
}

export function withApprovals(proof: Proof, approvals: Approval[]): Proof {
  if (proof.outcome !== 'in_doubt') return proof
  const doubts = proof.doubts.map((each) => ({
    ...each,
    approval: approvals.find(({ doubt }) => doubt === each.id) ?? null,
  }))
  if (doubts.some(({ approval }) => !approval)) return { ...proof, doubts }
  const by = [...new Set(doubts.map(({ approval }) => approval?.by ?? ''))]
  return {
    ...proof,
    doubts,
    outcome: 'approved',
    text: msg('proof.approved', { by, doubt: proof.text }),
  }
}

export function openDoubts(proofs: Proof[]): Doubt[] {
  return proofs.flatMap(({ doubts }) => doubts).filter(({ approval }) => !approval)
}
