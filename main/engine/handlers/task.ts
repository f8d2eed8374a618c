import type { Override } from '#contract/evidence'
import type { Params } from '#contract/requests'
import { readIdentity } from '../../git/repository'
import { staleTasks } from '../../workflow/stale'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

type Methods =
  `task.${'run' | 'pause' | 'resume' | 'stop' | 'rework' | 'accept' | 'approve' | 'overrule' | 'sendBack' | 'confirm'}`

export function taskHandlers(project: Project): Handlers<Methods, Client> {
  const { runs, steering, fleet } = project
  const decision = async (why: string, client: Client) => {
    const by = (await readIdentity(project.checkoutOf(client))) ?? 'the user'
    return { by, at: new Date().toISOString(), why }
  }
  const override = async (of: Override['of'], params: Params<'task.accept'>, client: Client) =>
    steering.accept(project.job(params), { of, ...(await decision(params.why, client)) }, client)

  return {
    'task.run': async ({ change, task }, client) =>
      runs.runJob((await project.groupToRun(change, client)).job(task), client),
    'task.pause': (address) => steering.pause(project.job(address)),
    'task.resume': (address, client) => steering.resume(project.job(address), client),
    'task.stop'(address) {
      const job = project.job(address)
      fleet.dismissQuestion(job)
      runs.steer(job.group, (run) => run.stopTask(job.id))
    },
    'task.rework': (params, client) => steering.rework(project.job(params), params.note, client),
    'task.sendBack'({ change, task, note }) {
      const group = project.soundGroup(change)
      steering.sendBack(group.job(task), note)
      const stale = staleTasks(group.tasks, (id) => group.states.get(id))
      return { stale: [...stale].flatMap(([id, since]) => (since === task ? id : [])) }
    },
    'task.confirm': ({ change, task }) =>
      project.soundGroup(change).job(task).dispatch({ type: 'confirmed' }),
    'task.accept': (params, client) => override('gate', params, client),
    'task.approve': async (params, client) =>
      steering.approve(
        project.job(params),
        params.doubts,
        await decision(params.why, client),
        client,
      ),
    'task.overrule': (params, client) => override('supervisor', params, client),
  }
}
