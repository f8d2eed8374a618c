import { consentItems } from '../../apply/consent'
import { agentsIn, assignmentsOf } from '../../tasks/assignment'
import { Change } from '../../tasks/change/change'
import { draftersOf } from '../../workflow/drafts/draft-team'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'
import { changeView, viewSources } from '../project-view'
import { timelineView } from '../timeline-view'

type Methods =
  | `consent.${'list' | 'grant'}`
  | `run.${'start' | 'pause' | 'resume' | 'stop' | 'wait'}`
  | `lock.${'take' | 'refresh'}`
  | 'timeline.get'

export function runHandlers(project: Project): Handlers<Methods, Client> {
  const { files, runs, approvals } = project
  return {
    'consent.list'({ change }) {
      const group = project.group(change)
      const { config } = files
      const drafters = group instanceof Change ? [config.agent, ...draftersOf(config, 'plan')] : []
      const items = consentItems(config, group, [
        ...agentsIn(assignmentsOf(group, config)),
        ...drafters,
      ])
      return items.map((item) => ({ ...item, approved: approvals.has(item) }))
    },
    'consent.grant'({ items }) {
      approvals.grant(items)
      // Approving a check's new command confirms that it replaces the old one.
      const names = items.flatMap(({ kind, source }) => (kind === 'check' ? source : []))
      for (const run of runs.all)
        run.gate.release(({ name }) => name !== null && names.includes(name))
      runs.reconcile()
    },

    async 'run.start'({ change, ...options }, client) {
      return {
        started: await runs.runGroup(await project.groupToRun(change, client), client, options),
      }
    },
    'run.pause': ({ change }) => runs.steer(project.group(change), (run) => run.setPaused(true)),
    'run.resume'({ change }, client) {
      const group = project.group(change)
      runs.approve(group, client)
      runs.steer(group, (run) => run.setPaused(false))
    },
    'run.stop': ({ change }) => runs.steer(project.group(change), (run) => run.stop()),
    async 'run.wait'({ change }) {
      const group = project.group(change)
      await runs.whenIdle(group)
      await project.fleet.whenSidesCleared(group)
      return changeView(project, group)
    },
    'timeline.get': ({ change }) => timelineView(viewSources(project, project.group(change))),

    'lock.take': (address, client) => runs.runJob(project.job(address), client, { force: true }),
    async 'lock.refresh'({ change }, client) {
      const group = await project.groupToRun(change, client)
      if (group instanceof Change && group.isPresent) await runs.refreshLocks(group, client)
    },
  }
}
