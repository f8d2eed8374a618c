import type { Approval, CheckRun, Doubt, Proof } from '#contract/evidence'
import { msg } from '#contract/message'
import type { CheckResult } from './check-results'
import type { Check } from './checks'
import type { Failure } from './failures'
import { proveChecks } from './proofs/checks-pass'
import { proveNewTests } from './proofs/new-tests'
import { proveOldTests } from './proofs/old-tests'
import type { Finding, Submission } from './proofs/proof'
import { proveSound } from './proofs/sound-commit'
import { proveWorkDone } from './proofs/work-done'

export interface Terms {
  /** Those in force, the retired ones, and the `verify:` commands of the tasks that this one is built on. */
  checks: Check[]
  retired: Check[]
  approvals: Approval[]
  /** Its work is at its destination already, or is a merge. */
  mayBeEmpty: boolean
  settle(checks: Check[]): Promise<{ tree: string; results: CheckResult[] }>
}

export interface Judgement {
  proofs: Proof[]
  runs: CheckRun[]
  /** With none of either, the work has passed. */
  failures: Failure[]
  doubts: Doubt[]
  /** The checks made this tree of the commit. It has to be committed, and judged in its place. */
  rewritten?: string
}

/** Decides whether a commit may be merged. It merges nothing, and writes no task state. */
export async function judge(submission: Submission, terms: Terms): Promise<Judgement> {
  const findings = [await proveSound(submission), proveWorkDone(submission, terms.mayBeEmpty)]
  const conclude = (runs: CheckRun[]) => conclusionOf(findings, runs, terms.approvals)
  // An open item leaves the checks worth running, so that the agent hears of everything at once.
  const [sound, work] = findings
  if (sound?.outcome === 'failed' || work?.failures.some(({ isEmpty }) => isEmpty))
    return conclude([])

  const { tree, results } = await terms.settle(terms.checks)
  const runs = results.map(({ run }) => run)
  if (tree !== submission.head.tree) return { ...conclude(runs), rewritten: tree }
  findings.push(proveChecks(submission, results, terms.retired))
  const sofar = conclude(runs)
  if (sofar.failures.length + sofar.doubts.length > 0) return sofar

  const passing = results.filter(({ run }) => run.outcome === 'passed')
  // Both must have ended before a failure of either is passed on, or its checks would outlive the round.
  const tests = [proveOldTests(submission, passing), proveNewTests(submission, passing)]
  await Promise.allSettled(tests)
  findings.push(...(await Promise.all(tests)))
  return conclude(runs)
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
