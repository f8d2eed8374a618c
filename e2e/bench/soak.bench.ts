import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { say } from '../support/claude'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { report } from './measure'
import { usageOf } from './usage'

const minutes = Number(process.env.WAVEDECK_SOAK_MINUTES)
/** Code is still being loaded and compiled during this share of the time. */
const WARM_UP = 0.15
/** What may be left at the end, against the end of the warm-up. Counts may not grow at all. */
const ALLOWED_GROWTH = { 'live memory (MB)': 1.1, 'resident memory (MB)': 1.25 }
const PAUSE_MS = 3000

/** One agent passes, one is killed with a child that has detached, and now and then one is Claude Code. */
async function comeAndGo(sandbox: Sandbox, client: Client, round: number): Promise<number> {
  const agents = [
    { name: `passes-${round}`, script: 'seq 20000', reaches: 'passed' },
    { name: `killed-${round}`, script: 'setsid sleep 999 & hold', reaches: 'working' },
    ...(round % 10 === 0 ? [{ name: `claude-${round}`, agent: 'claude', reaches: 'passed' }] : []),
  ]
  for (const { name, script = '', agent, reaches } of agents) {
    sandbox.agent.setScript(name, script)
    await client.call('consent.grant', { items: await client.call('agent.consent', { agent }) })
    const { change } = await client.call('agent.spawn', { prompt: `Do ${name}`, name, agent })
    const reasonNow = async () => {
      const { agents } = await client.call('project.get')
      return agents.find((each) => each.name === change).tasks[0].reason.code
    }
    await expect.poll(reasonNow, { intervals: [500] }).toBe(reaches)
    await client.call('task.kill', { change, task: name, force: false })
  }
  await client.call('cleanup.run', { all: true })
  for (const { change, task } of await client.call('trash.list'))
    await client.call('trash.delete', { change, task })
  await sleep(PAUSE_MS)
  return agents.length
}

async function leftIn(sandbox: Sandbox) {
  const file = path.join(sandbox.wavedeckHome, 'heap.json')
  fs.rmSync(file, { force: true })
  process.kill(sandbox.enginePid(), 'SIGUSR2')
  await expect.poll(() => fs.existsSync(file) && fs.statSync(file).size).toBeTruthy()
  const { megabytes, descriptors } = usageOf(sandbox.enginePid())
  const { heap, handles } = JSON.parse(fs.readFileSync(file, 'utf8'))
  return {
    'live memory (MB)': Number(heap.toFixed(1)),
    'resident memory (MB)': Math.round(megabytes),
    'open files': descriptors,
    handles,
    processes: sandbox.processes().length,
  }
}

test('agents come and go', async ({ sandbox }) => {
  test.skip(!minutes, 'Set WAVEDECK_SOAK_MINUTES.')
  await sandbox.scriptModel(() => say('Done.'))
  sandbox.env.NODE_OPTIONS = `--require=${path.join(__dirname, 'heap-probe.cjs')}`
  sandbox.repo.configure({ gate: { checks: { test: 'true' } } })
  sandbox.repo.commit()
  const client = await Client.open(sandbox)

  const start = performance.now()
  let [round, agents] = [0, 0]
  const runUntil = async (share: number) => {
    while (performance.now() - start < minutes * 60_000 * share)
      agents += await comeAndGo(sandbox, client, round++)
    const left = await leftIn(sandbox)
    console.log(`${Math.round(share * minutes)} min, ${agents} agents: ${JSON.stringify(left)}`)
    return left
  }
  const before = await runUntil(WARM_UP)
  for (const share of [0.25, 0.5, 0.75]) await runUntil(share)
  const after = await runUntil(1)
  for (const figure of Object.keys(after)) {
    const atMost = ALLOWED_GROWTH[figure] ?? 1
    await report({
      work: `${agents} agents in ${minutes} minutes: ${figure}`,
      ours: String(after[figure]),
      baseline: `After the warm-up: ${before[figure]}`,
      result: `${(after[figure] / before[figure]).toFixed(2)}x`,
      target: `at most ${atMost}x`,
      isMet: after[figure] <= before[figure] * atMost,
    })
  }
})
