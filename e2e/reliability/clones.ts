import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { shareThroughRemote } from '../commands/machines'
import { expect, test } from '../support/fixtures'

const TASKS = 16
const TASK_SECONDS = 12
const AT_ONCE = 2

let secondsAlone: number | undefined

for (const count of [1, 2, 4]) {
  test(`${count} clones run one plan`, async ({ sandbox }) => {
    const script = `sleep ${TASK_SECONDS}`
    const tasks = Array.from({ length: TASKS }, (_, index) => ({
      id: `T${index + 10}`,
      wave: 1,
      script,
    }))
    const config = { lock: { use_git_commit: true }, subagent: { max_concurrent: AT_ONCE } }
    sandbox.repo.plan(tasks, { config })
    const { clone, merges } = shareThroughRemote(sandbox)
    const machines = Array.from({ length: count }, (_, index) => clone(`clone-${index}`))

    // Every connection is counted, also that of a push which loses its race.
    const log = path.join(sandbox.root, 'connections')
    for (const { repo } of machines) {
      repo.git('config', 'remote.origin.receivepack', `echo push >> '${log}'; git receive-pack`)
      repo.git('config', 'remote.origin.uploadpack', `echo fetch >> '${log}'; git upload-pack`)
    }

    const start = performance.now()
    const results = await Promise.all(machines.map((machine) => machine.apply().finished))
    const seconds = (performance.now() - start) / 1000
    expect(results).toMatchObject(machines.map(() => ({ code: 0 })))
    expect(sandbox.agent.starts()).toHaveLength(TASKS)
    expect(merges()).toHaveLength(TASKS)

    if (count === 1) secondsAlone = seconds
    const connections = fs.readFileSync(log, 'utf8').split('\n')
    const perTask = (kind: string) =>
      (connections.filter((each) => each === kind).length / TASKS).toFixed(1)
    const figures = [
      `${seconds.toFixed(1)} s`,
      `speed-up ${secondsAlone ? (secondsAlone / seconds).toFixed(2) : 'unknown'}`,
      `${perTask('push')} pushes and ${perTask('fetch')} fetches per task`,
      `tasks ${machines.map((machine) => machine.starts().length).join('+')}`,
      `load ${os.loadavg()[0].toFixed(1)} on ${os.availableParallelism()} cores`,
    ]
    console.log(`${count} clones: ${figures.join(', ')}`)
  })
}
