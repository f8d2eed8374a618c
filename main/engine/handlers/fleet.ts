import { msg } from '#contract/message'
import type { fleetRequests } from '#contract/requests/fleet'
import { isSandboxRule } from '../../agents/sandbox/rules'
import { openJobTerminal } from '../../apply/job-terminal'
import { readIssues } from '../../delivery/issues/read'
import { cleanUp } from '../../fleet/cleanup'
import { serveTask } from '../../fleet/dev-server'
import { rewind } from '../../fleet/rewind'
import { measureStorage } from '../../fleet/storage'
import { refusal, badInput, explained } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'
import { warnOfTakenIssues } from '../taken-issues'

export function fleetHandlers(project: Project): Handlers<keyof typeof fleetRequests, Client> {
  const { files, runs, fleet, approvals, services, spawner, steering } = project
  const { trash } = fleet
  return {
    'agent.choices'(_params, client) {
      files.reload()
      return spawner.choices(client)
    },
    'agent.consent'(choices) {
      files.reload()
      return spawner
        .consentItems(choices)
        .map((item) => ({ ...item, approved: approvals.has(item) }))
    },
    async 'agent.spawn'(request, client) {
      files.reload()
      const issues = await readIssues(project.checkoutOf(client), files.config, request)
      const spawned = await spawner.spawn({ ...request, issues }, client)
      const own = [spawned.id, request.continueFrom]
      return { ...spawned, warnings: await warnOfTakenIssues(project, client, issues, own) }
    },

    'task.hurry'(address) {
      const { group, id } = project.job(address)
      if (!runs.find(group)?.includes(id)) throw refusal(msg('task.notQueued', { task: id }))
      runs.steer(group, (run) => run.hurry(id))
    },
    'task.kill': (params) => fleet.kill(project.job(params), params),
    'task.message': (params, client) => steering.message(project.job(params), params, client),
    'task.handOver': (params, client) => steering.handOver(project.job(params), params, client),
    'task.withdraw': (params) => steering.withdraw(project.job(params), params.followUp),
    'task.answer': (params, client) =>
      steering.answer(project.job(params), params.dialog, params.answer, client),
    'task.checkNow': (address, client) => steering.checkNow(project.job(address), client),
    async 'task.terminal'(address) {
      const { id, terminal } = openJobTerminal(project.terminals, project.job(address))
      await terminal.settled()
      return { terminal: id }
    },
    'task.serve': (address, client) => serveTask(services, project.job(address), client),

    'fleet.pause': ({ paused }) => project.pauseEverything(paused),
    async 'fleet.stop'() {
      await Promise.all([fleet.stopAll(), project.drafts.stopAll()])
      project.pauseEverything(false)
    },
    'fleet.recover'(_params, client) {
      files.reload()
      return fleet.recover(client)
    },
    'permission.allow'({ rule }) {
      if (!isSandboxRule(rule)) throw badInput(explained('sandbox.badRule', { rule }))
      services.launcher.permissions.allow(rule)
    },
    'permission.revoke': ({ rule }) => services.launcher.permissions.revoke(rule),

    'snapshot.list': (address) => project.job(address).state.snapshots,
    'snapshot.rewind': (params, caller) =>
      rewind(services, runs, { job: project.job(params), snapshot: params.snapshot, caller }),

    'task.remove': (address, client) => trash.remove(project.job(address), client),
    async 'cleanup.run'(options, caller) {
      await fleet.tidying
      files.reload()
      return cleanUp(services, { ...options, groups: fleet.groups, runs, trash, caller })
    },
    'trash.list': () =>
      fleet.groups
        .flatMap((group) => trash.entriesOf(group))
        .sort((a, b) => b.removedAt.localeCompare(a.removedAt)),
    'trash.restore': async (address, client) => ({
      worktree: await trash.restore(project.job(address), client),
    }),
    'trash.delete': (address, client) => trash.delete(project.job(address), client),
    'storage.tidy': () => fleet.tidy(),
    'storage.get': (_params, client) =>
      measureStorage(services, fleet.groups, project.checkoutOf(client)),
  }
}
