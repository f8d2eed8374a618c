import type { fleetRequests } from '#contract/fleet-requests'
import { openTaskTerminal } from '../../apply/task-terminal'
import { dialogGone } from '../../agents/pending-prompts'
import { cleanUp } from '../../fleet/cleanup'
import { serveTask } from '../../fleet/dev-server'
import { rewind } from '../../fleet/rewind'
import { measureStorage } from '../../fleet/storage'
import { refusal } from '../../system/problem'
import type { Client } from '../client'
import type { Handlers } from '../connection'
import type { Project } from '../project'

interface Place {
  change: string
  task: string
}

export function fleetHandlers(project: Project): Handlers<keyof typeof fleetRequests, Client> {
  const { files, runs, fleet, approvals } = project
  const { services, spawner, trash } = fleet

  const taskAt = ({ change: name, task }: Place) => {
    const change = files.change(name)
    return [change, change.task(task).id] as const
  }
  /** Its worktree and snapshots outlast the plan that named it. */
  const recordAt = (place: Place) => {
    files.reload()
    const change = fleet.everyChange().find(({ name }) => name === place.change)
    return change?.recordedIds.includes(place.task)
      ? ([change, place.task] as const)
      : taskAt(place)
  }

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
    'agent.spawn'(request, client) {
      files.reload()
      return spawner.spawn(request, client)
    },

    'task.hurry'(place) {
      const [change, id] = taskAt(place)
      if (!runs.find(change.name)?.waits.has(id)) throw refusal(`${id} is not queued.`)
      runs.steer(change.name, (run) => run.hurry(id))
    },
    'task.kill': ({ force, ...place }) => fleet.kill(...taskAt(place), { force }),
    'task.message': ({ text, images, ...place }, client) =>
      fleet.steering.message(...taskAt(place), { text, images }, client),
    'task.handOver': ({ agent, note, ...place }, client) =>
      fleet.steering.handOver(...taskAt(place), { agent, note }, client),
    'task.withdraw': ({ followUp, ...place }) =>
      fleet.steering.withdraw(...taskAt(place), followUp),
    'task.answer'({ change, task, dialog, answer }) {
      const runner = runs.find(change)?.runners.get(task)
      if (!runner) throw dialogGone()
      runner.progress.answer(dialog, answer)
    },
    async 'task.terminal'(place) {
      const [change, task] = taskAt(place)
      const { id, terminal } = openTaskTerminal(services, change.name, task)
      await terminal.settled()
      return { terminal: id }
    },
    'task.serve': (place, client) => serveTask(services, ...taskAt(place), client),

    'fleet.pause': ({ paused }) => project.pauseEverything(paused),
    async 'fleet.stop'() {
      await Promise.all([fleet.stopAll(), project.drafts.stopAll()])
      project.pauseEverything(false)
    },
    'fleet.recover'(_params, client) {
      files.reload()
      return fleet.recover(client)
    },
    'permission.revoke': ({ rule }) => services.permissions.revoke(rule),

    'snapshot.list'(place) {
      const [change, id] = recordAt(place)
      return change.record(id).snapshots
    },
    'snapshot.rewind'({ snapshot, ...place }, caller) {
      const [change, id] = taskAt(place)
      return rewind(services, runs, { change, id, snapshot, caller })
    },
    'task.remove': (place, client) => trash.remove(...recordAt(place), client),
    'cleanup.run'(options, caller) {
      files.reload()
      return cleanUp(services, { ...options, changes: fleet.everyChange(), runs, trash, caller })
    },
    'trash.list': () =>
      fleet
        .everyChange()
        .flatMap((change) => trash.entriesOf(change))
        .sort((a, b) => b.removedAt.localeCompare(a.removedAt)),
    'trash.restore': async (place, client) => ({
      worktree: await trash.restore(...recordAt(place), client),
    }),
    'trash.delete': (place, client) => trash.delete(...recordAt(place), client),
    'storage.tidy': () => fleet.tidy(),
    'storage.get': (_params, client) =>
      measureStorage(services, fleet.everyChange(), project.checkoutOf(client)),
  }
}
