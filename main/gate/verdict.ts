import { createHash } from 'node:crypto'
import { hasGap, type Proof, type Verdict } from '#contract/evidence'
import { joined, msg, type Message } from '#contract/message'
import type { Config } from '../specs/config/model'
import type { Task } from '../specs/plan/model'
import { unlessProblem } from '../system/problem'
import { someOf } from '../system/text'
import type { Job, JobGroup } from '../tasks/job'
import { readLineage } from '../tasks/lineage'
import { mergeOf, standingOverride } from '../tasks/state'
import { checksFor, hasFailed } from './checks'
import { latestRuns } from './evidence'
import { describeCheck } from './failures'
import { openDoubts, withApprovals } from './judge'
import { describeExcuses } from './proofs/checks-pass'
import { sayIfUnchanged } from './proofs/work-done'

/** Differs when a task is asked for something else than it was judged on. Ticks do not count. */
export function definitionDigest(task: Task, { gate }: Config): string {
  const items = task.checklist.map(({ text, skipped }) => [text, skipped])
  const commands = checksFor(gate.checks, []).map(({ command }) => command)
  return createHash('sha256')
    .update(JSON.stringify([items, commands.sort()]))
    .digest('hex')
    .slice(0, 12)
}

/** What is known of a job's work. Null before it has been judged. */
export function verdictOf(job: Job, config: Config): Verdict | null {
  const { state, task } = job
  const merge = mergeOf(state)
  const round = state.evidence.rounds.at(-1)
  const proofs = withDroppedSide(
    round?.proofs.map((proof) => withEarlierGap(withApprovals(proof, state.approvals), job)) ?? [],
    job,
  )
  const isEdited = !!round?.definition && round.definition !== definitionDigest(task, config)
  const outdatedBy = round && !job.currentRound ? 'commit' : isEdited ? 'plan' : null
  const stash = proofs.find(({ name, outcome }) => name === 'sound' && outcome === 'unproved')
  const verdict = (outcome: Verdict['outcome'], text: Message): Verdict => ({
    outcome,
    text: stash ? joined([text, msg('verdict.caveat', { what: stash.text })], 'sentences') : text,
    outdatedBy,
    proofs,
  })

  const override = standingOverride(job)
  if (override?.of === 'gate')
    return verdict('accepted', msg('verdict.accepted', { by: override.by }))
  if (task.status === 'completed' && !merge)
    return { outcome: 'unchecked', text: msg('verdict.byHand'), proofs: [], outdatedBy: null }
  if (!round) return null

  const doubts = openDoubts(proofs)
  const failing = latestRuns(round.checks).filter(hasFailed)
  if (doubts.length > 0 && !proofs.some(({ outcome }) => outcome === 'failed'))
    return verdict(
      'in_doubt',
      msg('verdict.inDoubt', {
        why: joined(
          doubts.map(({ summary }) => summary),
          'clauses',
        ),
      }),
    )
  const approved = round.proofs.flatMap(({ doubts }) => doubts)
  if (approved.length > 0 && approved.length === round.failures.length)
    return verdict('in_doubt', msg('verdict.awaitsGate'))
  const isApproved = proofs.some(({ name, outcome }) => name === 'checks' && outcome === 'approved')
  const failures =
    round.failures.length > 0 ? round.failures : isApproved ? [] : failing.map(describeCheck)
  if (failures.length > 0)
    return verdict('failed', msg('verdict.failed', { why: joined(failures, 'clauses') }))
  const unchanged = sayIfUnchanged(round.proofs)
  if (round.checks.length === 0)
    return verdict('unchecked', joined([unchanged, msg('verdict.unchecked')], 'sentences'))
  const excuses = describeExcuses(round.checks)
  const caveat =
    excuses.length > 0 ? msg('verdict.excused', { why: joined(excuses, 'clauses') }) : ''
  return verdict('proved', joined([unchanged, describeProofs(proofs), caveat], 'sentences'))
}

/** On a shared branch, or after reviewers' commits, a follow-up is proved on top of the task's earlier work. It cannot make up for what that lacked. */
function withEarlierGap(proof: Proof, { destination, state }: Job): Proof {
  // The checks and the stash are looked at anew in each round, so an earlier gap in them is closed.
  const isOutweighed =
    ['passed', 'not_applicable'].includes(proof.outcome) &&
    !['checks', 'sound'].includes(proof.name)
  const isOnTop =
    destination.kind === 'shared' ||
    (proof.name === 'old_tests' && state.worktree.reviewed !== null)
  if (!isOnTop || !isOutweighed) return proof
  const merged = state.evidence.rounds.filter(({ failures }) => failures.length === 0)
  return (
    merged
      .flatMap(({ proofs }) => proofs)
      .findLast((each) => each.name === proof.name && hasGap([each])) ?? proof
  )
}

/** A merge is judged only until it has passed, but what it was allowed to drop stays dropped. */
function withDroppedSide(proofs: Proof[], { state }: Job): Proof[] {
  const isOfMerge = ({ name }: Proof) => name === 'both_sides'
  const approved = state.evidence.rounds
    .filter(({ failures }) => failures.length === 0)
    .flatMap((round) => round.proofs)
    .findLast((proof) => isOfMerge(proof) && proof.outcome === 'approved')
  if (!approved || proofs.some((proof) => isOfMerge(proof) && proof.outcome !== 'passed'))
    return proofs
  return [...proofs.filter((proof) => !isOfMerge(proof)), approved]
}

function describeProofs(proofs: Proof[]): Message {
  const naming = (outcome: Proof['outcome']) =>
    proofs
      .filter((proof) => proof.outcome === outcome)
      .filter(({ name }) => outcome === 'approved' || !['sound', 'work'].includes(name))
      .map(({ name }) => msg(`proof.claim.${name}`))
  const [passed, unproved, approved] = [naming('passed'), naming('unproved'), naming('approved')]
  return joined(
    [
      // A round of release 0.1.0 has checks, and no proofs.
      msg('verdict.proved', { claims: passed.length > 0 ? passed : [msg('proof.claim.checks')] }),
      unproved.length > 0 ? msg('verdict.notProved', { claims: unproved }) : '',
      approved.length > 0 ? msg('verdict.approved', { claims: approved }) : '',
    ],
    'sentences',
  )
}

/** What was proved of a group's completed work and what was not, with the tasks that each sentence is about. */
export function describeVerdicts(group: JobGroup, config: Config): Message[] {
  const groups = new Map<string, { text: Message; ids: string[] }>()
  for (const { id } of group.tasks) {
    const verdict = verdictOf(group.job(id), config)
    const outdated = verdict?.outdatedBy ? msg(`verdict.outdated.${verdict.outdatedBy}`) : ''
    const text = joined([verdict?.text ?? msg('verdict.notJudged'), outdated], 'sentences')
    const key = JSON.stringify(text)
    if (!groups.has(key)) groups.set(key, { text, ids: [] })
    groups.get(key)?.ids.push(id)
  }
  const verdicts = [...groups.values()].map(({ text, ids }) =>
    msg('text.labelled', { label: someOf(ids), value: text }),
  )
  return hasReviewerCommits(group) ? [...verdicts, msg('verdict.reviewerCommits')] : verdicts
}

/** A spawned agent's work is judged again with its reviewers' commits. A plan's tasks are not. */
export function hasReviewerCommits(group: JobGroup): boolean {
  if (group.branchOwner) return false
  return (
    group.taskStates.some(({ worktree, lastMerge }) => worktree.reviewed && lastMerge) ||
    unlessProblem(() => readLineage(group))?.hasReviewerCommits === true
  )
}
