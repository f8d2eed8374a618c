import type { Reason } from '#contract/reason'
import baseConflictPrompt from '../../../resources/prompts/base-conflict.md?raw'
import { mergeConflict } from '../../gate/failures'
import type { Config } from '../../specs/config/model'
import { fenced, fillTemplate } from '../../system/text'
import { assignmentOf } from '../../tasks/assignment'
import { overrideOf, type TaskState } from '../../tasks/state'
import type { AttemptContext, AttemptServices } from './context'
import { setUp } from './set-up'
import { prepareTester } from './tester-round'

interface Preparation {
  /** The job's state before this attempt started. */
  before: TaskState
  wasCutShort: boolean
  isUrgent: () => boolean
  signal: AbortSignal
  /** Waits for the checks on the base, and gives the reason if no agent may start. */
  waitForBase: () => Promise<Reason | undefined>
  giveFeedback: (text: string) => void
}

/** Makes a job's worktree ready for work: opened, up to date, trusted by its agent, and set up. */
export async function prepareWorktree(
  services: AttemptServices,
  context: AttemptContext,
  preparation: Preparation,
): Promise<void> {
  const { job, repository, worktree, terminal, processes, progress, briefing } = context
  const { before, wasCutShort, signal } = preparation
  const { task, config } = await progress.checkpoint(services.settings, signal)
  const remark = await services.worktrees.open(job, repository, config)
  if (remark) terminal.note(remark)
  await worktree.snapshots.takeFirst()
  if (job.isTester) await prepareTester(context, before)
  if (wasCutShort) {
    briefing.file.adopt(task.checklist)
    briefing.mirrorTicks()
  }

  if (overrideOf(job.state)) return
  await bringUpToDate(context, preparation)
  if (job.state.next.step === 'agent') {
    const { folder: cwd, environment } = worktree.checkout
    await services.launcher.obtainTrust(
      assignmentOf(job, config).agent,
      { terminal, tree: processes.agent, cwd, environment },
      (status) => progress.report(status),
      signal,
    )
  }
  await setUpWithRetry(services, context, { ...preparation, config })
}

/** Conflicts stay in the files, and the agent is told of them. */
async function bringUpToDate(
  { job, worktree }: AttemptContext,
  { before, giveFeedback }: Preparation,
): Promise<void> {
  if ((before.worktree.exists || before.worktree.removal) && job.state.next.step === 'agent') {
    const wasMerged = before.phase.kind === 'idle' && before.lastMerge !== null
    const conflicts = await (wasMerged ? worktree.catchUp() : worktree.catchUpIfClean())
    if (conflicts.length > 0) giveFeedback(mergeConflict(conflicts).detail)
  }
  const unmerged = await worktree.mergeUpdate()
  const name = job.state.worktree.update?.name ?? ''
  if (unmerged.length > 0)
    giveFeedback(fillTemplate(baseConflictPrompt, { name, files: fenced(unmerged.join('\n')) }))
}

/** A set-up may fail for want of what the check of the base is asking the user for. It runs again once that is allowed. */
async function setUpWithRetry(
  services: AttemptServices,
  context: AttemptContext,
  { config, isUrgent, signal, waitForBase }: Preparation & { config: Config },
): Promise<void> {
  const setUpOnce = () => setUp(services, context, { config, isUrgent, signal })
  const { sandbox } = services.worktrees
  const rules = sandbox.rules.join()
  await setUpOnce().catch(async (error: unknown) => {
    if (!sandbox.coversChecks && rules === sandbox.rules.join()) throw error
    if (await waitForBase()) return
    if (rules === sandbox.rules.join()) throw error
    await setUpOnce()
  })
}
