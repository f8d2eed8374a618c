import { msg } from '#contract/message'
import type { Problem } from '#contract/problem'
import { refusal } from '../../system/problem'
import { someOf } from '../../system/text'
import type { Change } from '../../tasks/change/change'
import { archiveChange, previewArchive } from '../../workflow/archive/archive'
import { cautionsFor } from '../../workflow/archive/cautions'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import { findUnlandedArchives } from '../delivery-context'
import type { Project } from '../project'
import { changeView, viewSources } from '../project-view'
import { judgeTasks } from '../score-change'

export function archiveHandlers(
  project: Project,
): Handlers<'archive.preview' | 'archive.apply', Client> {
  const { store, runs, drafts } = project

  /** The score is taken now, and not from `status.yaml`: boxes may have changed since. */
  const assertReady = (change: Change) => {
    const { name } = change
    if (runs.find(change))
      throw refusal(msg('run.changeRunning', { change: name }), msg('run.stopToArchive'))
    if (drafts.view(name))
      throw refusal(msg('archive.hasDraft', { name }), msg('draft.exists.remedy'))
    const failing = judgeTasks(viewSources(project, change), change.status.passedBy).filter(
      ({ passed }) => !passed,
    )
    if (failing.length === 0) return
    const ids = someOf(
      failing.map(({ id }) => id),
      20,
    )
    throw refusal(
      msg('archive.fellShort', { name, tasks: msg('unit.tasks', { count: failing.length }), ids }),
      msg('archive.fellShort.remedy', { name }),
    )
  }

  const cautions = async (change: Change, client: Client): Promise<Problem[]> => {
    await project.branches.refresh()
    const { tasks, workflow } = changeView(project, change)
    return cautionsFor(project.checkoutOf(client), change, tasks, workflow.requirements)
  }

  return {
    async 'archive.preview'({ change: name }, client) {
      const change = project.soundChange(name)
      const warnings = await cautions(change, client)
      assertReady(change)
      const preview = previewArchive(store.root, change.name)
      return { ...preview, warnings: [...warnings, ...preview.warnings] }
    },
    async 'archive.apply'({ change: name, drop }, client) {
      const archived = project.soundChange(name)
      const warnings = await cautions(archived, client)
      const result = await project.write(() => {
        const change = project.soundChange(name)
        assertReady(change)
        return archiveChange(store, change.name, drop)
      })
      await findUnlandedArchives(project, client)
      project.fleet.afterDelivery(archived, client)
      return { ...result, warnings: [...warnings, ...result.warnings] }
    },
  }
}
