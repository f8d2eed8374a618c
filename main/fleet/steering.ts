import { randomUUID } from 'node:crypto'
import type { Image } from '#contract/fleet'
import type { Result } from '#contract/requests'
import { grantBudgetAgain } from '../apply/budget'
import { agentsIn, castOf, executorOf, knownAgent } from '../apply/cast'
import type { ChangeState } from '../apply/change-state'
import { consentItems } from '../apply/consent'
import { withImages } from '../apply/images'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import type { TaskRecord } from '../apply/task-records'
import { refusal } from '../system/problem'

/** Tells a task what to do next: a follow-up, a merge, another agent, or just to go on. */
export class Steering {
  constructor(
    private readonly services: ProjectServices,
    private readonly runs: Runs,
  ) {}

  /** The message is saved first. Whichever agent next takes a turn of the task is given it, once. */
  async message(
    change: ChangeState,
    id: string,
    { text, images }: { text: string; images?: Image[] },
    caller: Caller,
  ): Promise<Result<'task.message'>> {
    const { status } = change.task(id)
    const run = this.runs.find(change.name)
    const hasNotBegun = !change.spawned && status === 'pending' && change.record(id).attempts === 0
    const isQueued = hasNotBegun || (run?.holds(id) === true && !run.runners.get(id)?.isStopping)
    const followUp = {
      id: randomUUID(),
      text: withImages(text, images, this.services.store.taskState(change.name, id)),
    }
    change.updateRecord(id, { followUps: [...change.record(id).followUps, followUp] })
    if (isQueued) {
      this.runs.reconcile()
      return { delivery: 'queued' }
    }
    try {
      await this.runs.runTask(change, id, { kind: 'continue' }, caller)
    } catch (error) {
      // The user still has the text, and would send it a second time.
      this.withdraw(change, id, followUp.id)
      throw error
    }
    return { delivery: 'restarted' }
  }

  withdraw(change: ChangeState, id: string, followUp: string): void {
    const { followUps } = change.record(id)
    if (!followUps.some((each) => each.id === followUp))
      throw refusal('The agent has been given that already.')
    change.updateRecord(id, { followUps: followUps.filter((each) => each.id !== followUp) })
  }

  /** Runs a task that first merges a commit. Its agent is started only for conflicts, or if the result falls short. */
  async mergeIn(
    change: ChangeState,
    id: string,
    mergeFirst: NonNullable<TaskRecord['mergeFirst']>,
    caller: Caller,
  ): Promise<void> {
    if (this.runs.find(change.name)?.holds(id))
      throw refusal(`${id} is under way.`, 'Wait for it, or stop it first.')
    const before = change.record(id).mergeFirst
    change.updateRecord(id, { mergeFirst })
    await this.runs.runTask(change, id, { kind: 'continue' }, caller).catch((error: unknown) => {
      change.updateRecord(id, { mergeFirst: before })
      throw error
    })
  }

  /** The agent at work is stopped only once the other is known to be able to start. */
  async handOver(
    change: ChangeState,
    id: string,
    { agent, note }: { agent: string; note: string },
    caller: Caller,
  ): Promise<void> {
    const { config } = this.services.settings
    const handedTo = knownAgent(config, agent)
    if (!change.spawned && change.task(id).status === 'completed')
      throw refusal(`${id} is already merged.`)
    const { agent: next, overseer } = executorOf(config, handedTo)
    const cast = { agent: next, reviewer: overseer, delegate: null, documenter: null }
    this.services.approvals.require(consentItems(config, { tasks: [] }, agentsIn([cast])), caller)
    await this.runs.assertReady([cast], caller)

    const words = note.trim() ? [`The user says: ${note.trim()}`] : []
    const { handedTo: before, feedback } = change.record(id)
    change.updateRecord(id, { handedTo, feedback: [...feedback, ...words] })
    // A task that has not begun keeps its place in the plan.
    if (!change.spawned && !change.record(id).hasWorktree) return this.runs.reconcile()
    await this.runs
      .runTask(change, id, { kind: 'continue', restart: true }, caller)
      .catch((error: unknown) => {
        change.updateRecord(id, { handedTo: before, feedback })
        throw error
      })
  }

  /** Goes on from whatever holds a task: a budget, a rate limit, a pause, or a wait at its prompt. */
  resume(change: ChangeState, id: string): void {
    const run = this.runs.find(change.name)
    const progress = run?.runners.get(id)?.progress
    const code = (progress?.status.reason ?? run?.waits.get(id))?.code
    const { settings, rateLimits } = this.services
    if (code === 'rate_limited')
      rateLimits.lift(agentsIn([castOf(change, id, settings.config)]).map(({ name }) => name))
    else if (code === 'over_task_budget' || code === 'over_change_budget')
      grantBudgetAgain(change, id, settings.config.budget)
    else if (progress) progress.resume()
    else throw refusal(`${id} is not under way.`)
    this.runs.reconcile()
  }
}
