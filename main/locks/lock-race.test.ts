import os from 'node:os'
import path from 'node:path'
import { expect, test } from 'vitest'
import { startRacers } from '../system/testing/racers'
import { scratchFolder } from '../system/testing/scratch'
import { lockFiles } from './lock-files'

/** `npm run measure:lock-race` runs 500 of each kind. */
const ROUNDS = import.meta.env.MODE === 'full' ? 1000 : 20
/** Time for the word to reach every racer, and longer than the lease that they race for. */
const COUNTDOWN_MS = 30

const EXPIRED = {
  task_id: 'A',
  agent_id: 'gone',
  started_at: '2020-01-01T00:00:00Z',
  timeout_minutes: 0.0001,
  hostname: 'elsewhere',
}
const DEAD = {
  ...EXPIRED,
  hostname: os.hostname(),
  process: { pid: process.pid, started: 'never' },
}

test(
  `six processes race for one expired lock, and one wins, in each of ${ROUNDS} rounds`,
  { timeout: ROUNDS * 3000 },
  async () => {
    const root = scratchFolder()
    const { record } = lockFiles(root, 'tags', 'A')
    const racers = await startRacers(
      6,
      path.join(__dirname, 'task-lock.ts'),
      (loaded, { root, at }) => {
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, Math.max(0, at - Date.now()))
        return loaded.TaskLock.acquire(root, 'tags', 'A', 30) instanceof loaded.TaskLock
      },
    )
    const race = async (delayMs) => {
      const at = Date.now() + delayMs
      const results = await Promise.all(racers.map((racer) => racer.ask({ root, at })))
      return results.filter(Boolean).length
    }

    const roundsByWinners = {}
    for (let round = 0; round < ROUNDS; round++) {
      const isDead = round % 2 === 1
      expect(record.swap(record.read().version, JSON.stringify(isDead ? DEAD : EXPIRED))).toBe(true)
      // Another machine's lease runs out only for those who have been watching it.
      if (!isDead) expect(await race(0)).toBe(0)
      const winners = await race(COUNTDOWN_MS)
      roundsByWinners[winners] = (roundsByWinners[winners] ?? 0) + 1
    }
    expect(roundsByWinners).toEqual({ 1: ROUNDS })
  },
)
