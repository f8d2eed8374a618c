import type { Override } from '#contract/evidence'
import type { Params } from '#contract/requests'
import { readIdentity } from '../../git/repository'
import { refusal } from '../../system/problem'
import { staleTasks } from '../../workflow/stale'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  `task.${'run' | 'pause' | 'resume' | 'stop' | 'rework' | 'accept' | 'overrule' | 'sendBack' | 'confirm'}`

export function taskHandlers(project: Project): Handlers<Methods, Client> {
  const { files, runs } = project
  const progressOf = (change: string, task: string) => {
    const runner = runs.find(change)?.runners.get(task)
    if (!runner) throw refusal(`${task} is not under way.`)
    return runner.progress
  }

  const override = async (
    of: Override['of'],
    { change, task, why }: Params<'task.accept'>,
    client: Client,
  ) => {
    const by = (await readIdentity(project.checkoutOf(client))) ?? 'the user'
    const intent = {
      kind: 'accept',
      override: { of, by, at: new Date().toISOString(), why },
    } as const
    await runs.runTask(files.change(change), task, intent, client)
  }

  return {
    'task.run': ({ change, task }, client) =>
      runs.runTask(files.change(change), task, { kind: 'run' }, client),
    'task.pause': ({ change, task }) => progressOf(change, task).setPaused(true),
    'task.resume': ({ change, task }) => project.fleet.steering.resume(files.change(change), task),
    'task.stop': ({ change, task }) => runs.steer(change, (run) => run.stopTask(task)),
    'task.rework': ({ change, task, note }, client) =>
      runs.runTask(files.change(change), task, { kind: 'rework', note }, client),
    'task.sendBack'({ change: name, task: id, note }) {
      const change = project.soundChange(name)
      const { status } = change.task(id)
      if (project.isUnderWay(change.name, id))
        throw refusal(`${id} is under way.`, 'Type in its terminal, or stop it first.')
      const { feedback, reopenedAt } = change.record(id)
      change.updateRecord(id, {
        feedback: [...feedback, `The user sent this task back. ${note}`],
        reopenedAt: status === 'completed' ? new Date().toISOString() : reopenedAt,
        ended: null,
      })
      runs.find(change.name)?.reopen(id)
      change.setStatus(id, 'pending')
      const stale = staleTasks(change.plan.tasks, (each) => change.record(each))
      return { stale: [...stale].flatMap(([each, since]) => (since === id ? each : [])) }
    },
    'task.confirm'({ change: name, task }) {
      const change = project.soundChange(name)
      change.updateRecord(change.task(task).id, { freshAt: new Date().toISOString() })
    },
    'task.accept': (params, client) => override('gate', params, client),
    'task.overrule': (params, client) => override('supervisor', params, client),
  }
}
