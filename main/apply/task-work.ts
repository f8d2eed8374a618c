import type { Override } from '#contract/evidence'
import { joined } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import mergeConflictPrompt from '../../resources/prompts/base-conflict.md?raw'
import refusedPrompt from '../../resources/prompts/refused.md?raw'
import sentBackPrompt from '../../resources/prompts/sent-back.md?raw'
import type { AgentRunner } from '../agents/agent-runner'
import { closingQuestion } from '../agents/question'
import { mergeConflict } from '../gate/failures'
import type { Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { reason } from '../system/reason'
import { fenced, fillTemplate, oneLine } from '../system/text'
import { castOf, type Agent } from './cast'
import type { Lock } from './lock'
import { playRound, type RoundResult } from './round'
import { Shift } from './shift'
import { Supervision } from './supervision'
import { TaskPlanning } from './task-planning'
import type { TaskSite } from './task-site'
import { runVisibleSetup } from './visible-setup'
import { dueSetup } from './worktree-setup'

const LAST_MESSAGE_LENGTH = 8000

/** Why a task is being started. */
export type Intent =
  | { kind: 'run' }
  /** Like `run`, for a task that may be completed: its record has a follow-up, or a commit to merge. */
  | { kind: 'continue'; restart?: boolean }
  | { kind: 'rework'; note: string }
  | { kind: 'accept'; override: Override }

export type Verdict = { merged: true } | { merged: false; reason: Reason }

export interface TaskWorkInput extends TaskSite {
  task: Task
  lock: Lock
  signal: AbortSignal
}

interface Definition {
  task: Task
  config: Config
}

/** A task's way from its worktree to its merge: brief, work, gate, and back again until it passes. */
export class TaskWork {
  private readonly planning: TaskPlanning
  private readonly supervision: Supervision
  private readonly over = new AbortController()
  private shift: Shift | undefined

  constructor(private readonly input: TaskWorkInput) {
    const { context, task, workspace, progress, trees, signal } = input
    const planning = new TaskPlanning(context, workspace, task)
    const stopped = AbortSignal.any([signal, this.over.signal])
    this.planning = planning
    this.supervision = new Supervision({
      context,
      id: task.id,
      workspace,
      planning,
      progress,
      processes: trees.review,
      stopped,
    })
  }

  get crashes(): number {
    return this.shift?.runner.crashes ?? 0
  }

  async run(
    intent: Intent,
    earlier: { wasMerged: boolean; wasCutShort: boolean },
  ): Promise<Verdict> {
    const { workspace, terminal, signal } = this.input
    const { config, task } = await this.checkpoint(signal)
    const hasRun = workspace.record.hasWorktree
    await workspace.open(config, terminal)
    if (earlier.wasCutShort) {
      workspace.briefing.file.adopt(task.checklist)
      workspace.briefing.mirrorTicks()
    }
    if (intent.kind === 'accept') return this.accept(intent.override)

    if (hasRun) {
      const conflicts = await (earlier.wasMerged ? workspace.catchUp() : workspace.catchUpIfClean())
      if (conflicts.length > 0) workspace.briefing.keepFeedback(mergeConflict(conflicts).detail)
    }
    if (intent.kind === 'rework')
      workspace.briefing.keepFeedback(`The user sent this task back. ${intent.note}`)
    const unmerged = workspace.record.mergeFirst ? await workspace.mergeWhatWasAsked() : []
    if (unmerged.length > 0) workspace.briefing.keepFeedback(this.describeConflict(unmerged))
    await this.setUp(config)
    if (intent.kind === 'continue' && (await this.passesWithoutAgent())) return { merged: true }
    return this.workUntilMerged()
  }

  async end(): Promise<void> {
    this.over.abort()
    await Promise.all([
      this.shift?.end() ?? this.input.terminal.endProgram(),
      this.supervision.settled(),
      this.input.workspace.snapshots.settled(),
    ])
    if (this.shift) this.planning.keep()
  }

  private describeConflict(files: string[]): string {
    const name = this.input.workspace.record.mergeFirst?.name ?? ''
    return fillTemplate(mergeConflictPrompt, { name, files: fenced(files.join('\n')) })
  }

  /** A merge that went cleanly needs an agent only if the result falls short. */
  private async passesWithoutAgent(): Promise<boolean> {
    const { workspace, signal } = this.input
    const { mergeFirst, conflicts, followUps } = workspace.record
    if (!mergeFirst || conflicts.length > 0 || followUps.length > 0) return false
    const result = await this.playRound(await this.checkpoint(signal), null, signal)
    if (result.kind === 'merged') return true
    for (const { detail } of result.failures) workspace.briefing.keepFeedback(detail)
    return false
  }

  private async beginShift(agent: Agent, definition: Definition): Promise<Shift> {
    const { planning, supervision } = this
    await this.shift?.end()
    this.shift = await Shift.begin(agent, { ...this.input, ...definition, planning, supervision })
    return this.shift
  }

  private async workUntilMerged(): Promise<Verdict> {
    const {
      context,
      workspace,
      task: { id },
      signal,
    } = this.input
    const first = await this.checkpoint(signal)
    const own = castOf(context.change, id, first.config).agent
    let shift = await this.beginShift(own, first)
    for (let round = 0; ;) {
      const result = await this.judgeNextTurn(shift.runner)
      if (result.kind === 'merged') return { merged: true }
      if (result.kind === 'failed') round++

      const why = joined(
        result.failures.map(({ summary }) => summary),
        'clauses',
      )
      const details = result.failures.map(({ detail }) => detail).join('\n\n')
      const rounds = context.settings.config.gate.maxRounds
      const outOfRounds = round >= rounds ? reason('gate_failed', { round, why }) : undefined
      const end = result.kind === 'refused' ? result.deadlock : outOfRounds
      if (end) {
        workspace.briefing.keepFeedback(
          `Your work was not merged, and the task has been started again.\n\n${details}`,
        )
        return { merged: false, reason: end }
      }
      const template = result.kind === 'refused' ? refusedPrompt : sentBackPrompt
      const feedback = fillTemplate(template, {
        round,
        rounds,
        details,
        taskFile: workspace.briefing.file.path,
      })
      const { task, config } = await this.checkpoint(signal)
      workspace.briefing.giveFeedback(feedback, task, config)
      const isDocumentation = result.failures.every((failure) => failure.isDocumentation)
      const next = (isDocumentation && castOf(context.change, id, config).documenter) || own
      if (next.name === shift.agent.name)
        await shift.runner.sendBack(feedback, reason('sent_back', { why }))
      else shift = await this.beginShift(next, { task, config })
    }
  }

  /** Waits for a turn that is meant as finished work, and judges it. One that is overtaken costs no round. */
  private async judgeNextTurn(agent: AgentRunner): Promise<RoundResult> {
    const { workspace, progress, signal: stopped } = this.input
    for (;;) {
      progress.report({ state: 'reviewing', reason: reason('scoring') })
      const turn = await agent.nextTurn(stopped)
      const signal = AbortSignal.any([stopped, turn.superseded])
      try {
        await this.checkpoint(signal)
        workspace.briefing.mirrorTicks()
        const definition = await this.checkpoint(signal)
        const lastMessage = turn.message.slice(-LAST_MESSAGE_LENGTH)
        if (lastMessage !== workspace.record.lastMessage) workspace.note({ lastMessage })
        const question = claimsToBeDone(definition.task) ? undefined : closingQuestion(turn.message)
        // A turn that reaches the gate gets its snapshot there, from its commit.
        if (question || workspace.record.followUps.length > 0) {
          await workspace.snapshots.take('turn', turn.message)
          signal.throwIfAborted()
        }
        if (await this.deliverFollowUps(agent, definition)) continue
        if (question && (await this.passOn(question, turn.message, agent, signal))) continue
        return await this.playRound(definition, null, signal)
      } catch (error) {
        if (stopped.aborted || !turn.superseded.aborted) throw error
      }
    }
  }

  private async deliverFollowUps(
    agent: AgentRunner,
    { task, config }: Definition,
  ): Promise<boolean> {
    const { workspace } = this.input
    const message = workspace.briefing.takeFollowUps()
    if (!message) return false
    workspace.briefing.showFeedback(message, task, config)
    await agent.sendBack(message, reason('working'))
    return true
  }

  /** Has a question in prose answered, by the supervisor or else by the user. False if the agent can take no answer. */
  private async passOn(
    question: string,
    message: string,
    agent: AgentRunner,
    signal: AbortSignal,
  ): Promise<boolean> {
    const triage = this.supervision.triage(message, signal)
    if (triage) this.input.progress.report({ state: 'reviewing', reason: reason('triaging') })
    const answer = await triage
    signal.throwIfAborted()
    return answer ? agent.answer(answer) : agent.awaitAnswer(question)
  }

  private async accept(override: Override): Promise<Verdict> {
    const { workspace, signal } = this.input
    const result = await this.playRound(await this.checkpoint(signal), override, signal)
    if (result.kind === 'merged') return { merged: true }
    for (const { detail } of result.failures) workspace.briefing.keepFeedback(detail)
    const why = joined(
      result.failures.map(({ summary }) => summary),
      'clauses',
    )
    const message = `Could not be merged: ${inEnglish(why)}. Rework it, so that its agent mends that`
    return { merged: false, reason: reason('error', { message }) }
  }

  private playRound(
    definition: Definition,
    override: Override | null,
    signal: AbortSignal,
  ): Promise<RoundResult> {
    const { context, workspace, lock, trees, progress } = this.input
    return playRound({
      ...definition,
      context,
      workspace,
      lock,
      override,
      supervision: this.supervision,
      processes: trees.checks,
      signal,
      report: (reason) => progress.report({ state: 'reviewing', reason }),
      isPaused: () => progress.isPaused,
      checkpoint: () => this.checkpoint(signal),
      waitForUser: (reason) => progress.waitForRetry(reason, signal),
    })
  }

  private async setUp(config: Config): Promise<void> {
    const { context, workspace, terminal, trees, progress, signal } = this.input
    const { checkout } = workspace
    const setup = await dueSetup(checkout, config.worktree.setup)
    if (!setup) return
    const { command } = setup
    progress.report({
      state: 'starting',
      reason: reason('setting_up', { command: oneLine(command) }),
    })
    const run = {
      command,
      checkout,
      terminal,
      tree: trees.agent,
      timeoutMs: config.gate.timeoutMs,
      signal,
    }
    await context.commandQueue.run(() => runVisibleSetup(run), signal)
    setup.markDone()
  }

  private checkpoint(signal: AbortSignal): Promise<Definition> {
    const { context, task, progress } = this.input
    const read = () => ({ task: context.change.task(task.id), config: context.settings.config })
    return progress.checkpoint(() => context.hold(), read, signal)
  }
}

function claimsToBeDone({ checklist }: Task): boolean {
  return checklist.length > 0 && checklist.every(({ checked, skipped }) => checked || skipped)
}
