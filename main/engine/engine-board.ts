import type { TaskView } from '#contract/task'
import type { Caller } from '../apply/consent'
import type { Board } from '../delegation/board'
import { resolveChange } from '../specs/changes'
import { until } from '../system/async'
import type { Environment } from '../system/environment'
import { refusal } from '../system/problem'
import { request, type Connection } from './connection'

/** A lead's way to the plans: as one more client of the engine, with no more rights than the window has. */
export class EngineBoard implements Board {
  constructor(
    private readonly project: string,
    private readonly connect: (caller: Caller) => Connection,
  ) {}

  draftPlan(idea: string, environment: Environment): Promise<object> {
    const { project } = this
    return this.asClient(environment, async (engine) => {
      const { change } = await request(engine, 'change.create', { project, idea })
      await request(engine, 'draft.start', { project, change, stage: 'plan', note: '' })
      return {
        change,
        next: 'The plan is being drafted. The user reviews and approves it on the board.',
      }
    })
  }

  runNextStep(
    name: string | undefined,
    environment: Environment,
    signal: AbortSignal,
  ): Promise<object> {
    const { project } = this
    return this.asClient(environment, async (engine) => {
      const change = resolveChange(project, name)
      const { changes } = await request(engine, 'project.get', { project })
      let tasks = changes.find((each) => each.name === change)?.tasks ?? []
      engine.onEvent((event) => {
        if (event.type === 'change.updated' && event.view.name === change) tasks = event.view.tasks
      })
      const isNext = ({ state, reason }: TaskView) =>
        state === 'failed' || ['ready', 'stopped', 'abandoned'].includes(reason.code)
      const next = tasks.find(isNext)
      if (!next) throw refusal(`${change} has no task that is ready.`, summarize(tasks))

      await request(engine, 'task.run', { project, change, task: next.id })
      const hasSettled = () => {
        const task = tasks.find(({ id }) => id === next.id)
        // A queued task may be waiting for the very slot that the lead holds.
        const goesOn =
          task &&
          (['starting', 'running', 'reviewing'].includes(task.state) ||
            task.reason.code === 'checking_base')
        return goesOn ? undefined : (task ?? next)
      }
      const { id, state, reason, score } = await until(engine.onEvent, hasSettled, signal)
      return {
        change,
        task: id,
        state,
        reason: reason.text,
        score: score.total,
        plan: summarize(tasks),
      }
    })
  }

  private async asClient<T>(
    environment: Environment,
    use: (engine: Connection) => Promise<T>,
  ): Promise<T> {
    const engine = this.connect({ environment, needsConsent: true })
    try {
      return await use(engine)
    } finally {
      engine.dispose()
    }
  }
}

function summarize(tasks: TaskView[]): string {
  if (tasks.length === 0) return 'It has no approved plan yet.'
  return `${tasks.filter(({ status }) => status === 'completed').length} of ${tasks.length} tasks are merged.`
}
