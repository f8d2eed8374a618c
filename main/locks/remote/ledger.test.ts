import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchRepository } from '../../git/testing/repository'
import { Ledger } from './ledger'
import { recordOf } from './lock-record'

const BRANCH = 'refs/heads/wavedeck/change/tags'

async function setUp(count) {
  const repository = scratchRepository()
  const remote = path.join(repository.home, 'remote.git')
  repository.run('clone', '--bare', '.', remote)
  const ledgers = []
  for (let index = 0; index < count; index++) {
    const folder = path.join(repository.home, `clone-${index}`)
    repository.run('clone', remote, folder)
    const { signal } = new AbortController()
    const ledger = new Ledger(
      { repository: { ...repository, folder }, remote: 'origin', signal },
      'tags',
    )
    ledgers.push(ledger)
  }
  await Promise.all(ledgers.map((ledger) => ledger.agreeOnLayout()))
  return {
    ledgers,
    start: repository.start,
    onRemote: (...args) => repository.run('-C', remote, ...args),
  }
}

const says = (agent, state = { kind: 'held', leaseMs: 1000 }) =>
  new Map([['任务-1', recordOf({ agent, clone: agent, since: '' }, state)]])

function merged(commit) {
  const landing = { commit, head: commit, override: null }
  const rest = { round: null, review: null, diff: null, workedBy: null }
  return {
    kind: 'merged',
    result: { landing, name: 'Write', ticked: ['写好'], flags: [], lastMessage: '', ...rest },
  }
}

test('of racing clones one gets the lock, and a robbed one cannot move the branch', async () => {
  const { ledgers, start, onRemote } = await setUp(3)
  const won = await Promise.all(
    ledgers.map((ledger, index) => ledger.write(says(`agent-${index}`))),
  )
  expect(won.filter(Boolean)).toHaveLength(1)

  const [robbed, taker] = [true, false].map((result) => ledgers[won.indexOf(result)])
  expect(await taker.write(says('taker'))).toBe(true)
  expect(await robbed.write(says('robbed', merged(start)), start)).toBe(false)
  expect(onRemote('for-each-ref', BRANCH)).toBe('')

  expect(await taker.write(says('taker', merged(start)), start)).toBe(true)
  await robbed.read()
  expect(robbed.tip).toBe(start)
  expect(robbed.entries.get('任务-1').record.state).toEqual(merged(start))
})

test('a merge that the branch does not hold counts for nothing, and two layouts stop every write', async () => {
  const { ledgers, start, onRemote } = await setUp(2)
  await ledgers[0].write(says('old', merged('1'.repeat(40))), start)
  await ledgers[1].read()
  expect(ledgers[1].entries.get('任务-1').record.state).toEqual({ kind: 'released' })

  onRemote('update-ref', 'refs/heads/wavedeck-locks/tags/layout', start)
  await ledgers[1].read()
  await expect(ledgers[1].write(says('new'))).rejects.toThrow('different places')
})
