import { agentsIn, castsOf } from '../../apply/cast'
import { consentItems } from '../../apply/consent'
import { draftersOf } from '../../workflow/drafts/draft-team'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'
import { changeView, viewSources } from '../project-view'
import { timelineView } from '../timeline-view'

type Methods =
  | 'consent.list'
  | 'consent.grant'
  | 'run.start'
  | 'run.pause'
  | 'run.stop'
  | 'run.wait'
  | 'timeline.get'
  | 'lock.take'
  | 'lock.refresh'

export function runHandlers(project: Project): Handlers<Methods, Client> {
  const { files, runs, approvals } = project
  return {
    'consent.list'({ change: name }) {
      const change = files.change(name)
      const { config } = files
      const drafters = change.spawned ? [] : [config.agent, ...draftersOf(config, 'plan')]
      return consentItems(config, change.plan, [
        ...agentsIn(castsOf(change, config)),
        ...drafters,
      ]).map((item) => ({
        ...item,
        approved: approvals.has(item),
      }))
    },
    'consent.grant'({ items }) {
      approvals.grant(items)
      runs.reconcile()
    },
    async 'run.start'({ change, ...options }, client) {
      return { started: await runs.runChange(files.change(change), client, options) }
    },
    'timeline.get': ({ change }) => timelineView(viewSources(project, files.change(change))),
    'run.pause': ({ change }) => runs.steer(change, (run) => run.setPaused(true)),
    'run.stop': ({ change }) => runs.steer(change, (run) => run.stop()),
    'lock.take': ({ change, task }, client) =>
      runs.runTask(files.change(change), task, { kind: 'run' }, client, { force: true }),
    'lock.refresh': ({ change }, client) => runs.refreshLocks(files.change(change), client),
    async 'run.wait'({ change: name }) {
      const change = files.change(name)
      await runs.whenIdle(change.name)
      return changeView(project, change)
    },
  }
}
