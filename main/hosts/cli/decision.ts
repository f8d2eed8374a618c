import { inEnglish } from '#contract/messages/render'
import { withSides } from '#contract/project'
import type { TaskView } from '#contract/task'
import { until } from '../../system/async'
import { Emitter } from '../../system/lifecycle'
import { oneLine } from '../../system/text'
import { taskAt } from './printing/agent-list'
import { EXIT, report } from './output'
import { watchChange, type openAgent } from './session'

/** Waits for the result of a person's decision, and prints it. Exits with 0 only if the task is done. */
export async function reportOutcome(
  session: Awaited<ReturnType<typeof openAgent>>,
  options: { json?: boolean },
): Promise<void> {
  const { ask, place, id } = session
  const changed = new Emitter()
  let task: TaskView | undefined
  await watchChange({ ...session, change: place.change }, (view) => {
    task = withSides(view).find((each) => each.id === place.task)
    changed.fire()
  })
  const now = taskAt(await ask('project.get', {}), place)
  task ??= now
  const settled = await Promise.race([
    until(changed.event, () =>
      task && (task.state === 'finished' || task.needsPerson) ? task : undefined,
    ),
    ask('run.wait', { change: place.change }).then((view) =>
      withSides(view).find((each) => each.id === place.task),
    ),
  ])

  const { state, reason, verdict } = settled ?? {}
  const lines = [reason?.text, verdict?.text].flatMap((text) =>
    text ? oneLine(inEnglish(text), 1000) : [],
  )
  report(
    options,
    { id, state, reason: reason?.text, reasonCode: reason?.code, verdict },
    `${id}: ${lines[0] ?? ''}`,
    ...(state === 'finished' ? lines.slice(1) : []),
  )
  if (state !== 'finished') process.exitCode = EXIT.failed
}
