import { failuresOnBranch } from '../../delivery/check-result'
import { descriptionOf } from '../../specs/plan/editing/description'
import type { JobGroup } from '../../tasks/job'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import { deliveryContext, findUnlandedArchives } from '../delivery-context'
import type { Project } from '../project'
import { changeView, projectView, viewSources } from '../project-view'
import { runChecklist } from '../score-change'

type Methods =
  | 'project.get'
  | `plan.${'move' | 'edit' | 'undo' | 'redo' | 'skip'}`
  | 'task.description'
  | 'change.score'

export function planHandlers(project: Project): Handlers<Methods, Client> {
  const { files } = project
  const soundChange = (name: string) => project.soundChange(name)
  const step = (name: string, direction: 'undo' | 'redo') => {
    const change = soundChange(name)
    for (const task of project.history(change)[direction]())
      project.runs.find(change)?.gate.confirmTask(task)
  }

  return {
    async 'project.get'({ skipInspection, withArchived }, client) {
      if (!skipInspection) await project.inspectRepository(client.environment)
      files.reload()
      const { present: agents } = project.roster
      if (withArchived) await findUnlandedArchives(project, client)
      await Promise.allSettled([
        project.branches.refresh(),
        ...agents.map((agent) =>
          project.landings.readIfDelivered(deliveryContext(project, agent, client)),
        ),
      ])
      const changes = [...files.changes.present, ...(withArchived ? project.unlandedArchives : [])]
      const viewOf = (group: JobGroup) => changeView(project, group)
      return {
        project: projectView(project),
        changes: changes.map(viewOf),
        agents: project.roster.present.map(viewOf),
      }
    },
    'task.description': (address) => ({ text: descriptionOf(project.job(address).task) }),
    'plan.move': ({ change, task, wave, before }) =>
      project.history(soundChange(change)).move({ task, wave, before }),
    'plan.edit'({ change: name, operation }) {
      const change = soundChange(name)
      project.history(change).edit(operation)
      if ('task' in operation) project.runs.find(change)?.gate.confirmTask(operation.task)
    },
    'plan.undo': ({ change }) => step(change, 'undo'),
    'plan.redo': ({ change }) => step(change, 'redo'),
    'plan.skip': (params) => project.history(soundChange(params.change)).skip(params.step),
    async 'change.score'({ change: name, threshold, isFlat }, client) {
      const change = soundChange(name)
      const failures = await project.runs.runStandalone((signal) =>
        failuresOnBranch(deliveryContext(project, change, client), signal),
      )
      await project.branches.refresh()
      return project.write(() =>
        runChecklist(viewSources(project, change), { threshold, isFlat }, failures),
      )
    },
  }
}
