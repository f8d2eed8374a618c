import fs from 'node:fs'
import path from 'node:path'
import { onTestFinished, vi } from 'vitest'
import { stringify } from 'yaml'
import { scratchRepository } from '../../git/testing/repository'
import { planOf } from '../../specs/testing/fixtures'
import { ProjectStore } from '../../system/project-store'
import { english } from '../../system/testing/english'
import { manualClock } from '../../system/testing/manual-clock'
import { request } from '../connection'
import { Engine } from '../engine'
import { FakeAgent } from './fake-agent'

export const CHANGE = 'tags'
export const BRANCH = `wavedeck/change/${CHANGE}`
export const PLAN_FILE = `.cc-spec/changes/${CHANGE}/tasks.md`

/** Repeats `read` until it gives something. A passing test never waits for the limit. */
export const eventually = (read) => vi.waitUntil(read, { timeout: 25_000, interval: 10 })

/**
 * An engine in this process, on a real repository, with fake agents and a clock that the test moves.
 * `plan` is a plan's text, or rows for `planOf`. With `play`, every agent is played by that function.
 * `arrange` may change the repository before the engine starts.
 */
export function openDeck({
  plan = [],
  config = {},
  files = {},
  needsConsent = false,
  play = undefined,
  arrange = undefined,
} = {}) {
  const repository = scratchRepository()
  const configure = (values) => repository.write('.cc-spec/config.yaml', stringify(values))
  const planText = typeof plan === 'string' ? plan : planOf(plan)
  configure(typeof config === 'function' ? config(repository) : config)
  repository.commit({ ...files, ...(plan.length > 0 && { [PLAN_FILE]: planText }) })
  arrange?.(repository)

  const store = new ProjectStore(repository.folder, path.join(repository.home, 'state'))
  store.create()
  const clock = manualClock()
  const agents: FakeAgent[] = []
  const adapter = {
    name: 'Fake',
    check: async () => {},
    async launch(launch) {
      const agent = new FakeAgent(launch)
      agents.push(agent)
      if (play) setImmediate(() => play(agent))
      return agent
    },
  }

  let engine, connection
  const start = () => {
    engine = new Engine(store, { clock, adapterFor: () => adapter })
    connection = engine.connect({ environment: repository.environment, needsConsent })
  }
  start()
  onTestFinished(() => engine.dispose())

  const deck = {
    repository,
    store,
    clock,
    agents,
    configure,

    /** A request about the change, unless `params` names another. Messages come back in English. */
    call: async (method, params = {}) =>
      english(
        await request(connection, method, { project: store.root, change: CHANGE, ...params }),
      ),

    async view(change = CHANGE) {
      const { changes, agents } = await deck.call('project.get', { skipInspection: true })
      return [...changes, ...agents].find(({ name }) => name === change)
    },

    task: async (id, change = CHANGE) =>
      (await deck.view(change)).tasks.find((task) => task.id === id),

    /** Waits until the task has this state, or this reason. */
    reaches: (id, stateOrReason, change = CHANGE) =>
      eventually(async () => {
        const task = await deck.task(id, change)
        return [task.state, task.reason.code].includes(stateOrReason) && task
      }),

    /** Waits until the task has an agent that is working. */
    agent: (id) =>
      eventually(() =>
        agents.find(
          ({ task, isEnded, activity }) => task === id && !isEnded && activity.state === 'running',
        ),
      ),

    /** The task of each agent that was started, in order. */
    starts: () => agents.map(({ task }) => task),

    /** Runs the plan to its end, and gives each task's state. */
    async run(params = {}) {
      await deck.call('run.start', params)
      return deck.ended(params)
    },

    async ended({ change = CHANGE } = {}) {
      const { tasks } = await deck.call('run.wait', { change })
      return Object.fromEntries(tasks.map(({ id, state }) => [id, state]))
    },

    /** Gives the address of the new agent. */
    async spawn(name, params = {}) {
      const { change, id } = await deck.call('agent.spawn', { name, prompt: 'Do it', ...params })
      return { change, task: id }
    },

    filesOn: (ref = BRANCH) =>
      repository
        .run('ls-tree', '-r', '--name-only', ref)
        .split('\n')
        .filter((file) => !file.startsWith('.cc-spec/')),

    /** Starts a new engine on the records and plans as they are now, as if this one had been killed. */
    async crash() {
      const folders = [store.file('tasks'), repository.at('.cc-spec/changes')].filter(fs.existsSync)
      const saved = folders.flatMap((folder) =>
        fs
          .readdirSync(folder, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile() && !entry.name.endsWith('.lock'))
          .map((entry) => path.join(entry.parentPath, entry.name))
          .map((file) => [file, fs.readFileSync(file)]),
      )
      await engine.dispose()
      for (const [file, content] of saved) fs.writeFileSync(file, content)
      start()
    },
  }
  return deck
}

/** A check that writes down each of its runs, and lasts for as long as the test holds it. */
export function heldCheck(folder, then = 'true') {
  const [log, hold] = ['runs', 'hold'].map((name) => path.join(folder, name))
  const script = path.join(folder, 'check.sh')
  fs.writeFileSync(log, '')
  fs.writeFileSync(
    script,
    `echo "\${WAVEDECK_TASK_ID:-base}" >> '${log}'; while [ -e '${hold}' ]; do sleep 0.02; done; ${then}`,
  )
  return {
    command: `sh '${script}'`,
    runs: () => fs.readFileSync(log, 'utf8').split('\n').filter(Boolean),
    hold: () => fs.writeFileSync(hold, ''),
    release: () => fs.rmSync(hold),
  }
}
