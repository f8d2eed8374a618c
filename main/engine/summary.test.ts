import { expect, test } from 'vitest'
import { CHANGE, openDeck } from './testing/deck'
import { KEY, openScripted } from './testing/scripted-deck'

const ids = (entries) => entries.map(({ change, task }) => task ?? change)

test('the summary tells what was merged, what failed and what waits, and the cost since the last look', async () => {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
      [1, 'C'],
      [2, 'D', 'B'],
    ],
    config: { gate: { checks: { test: 'true' } } },
  })
  await deck.call('run.start')
  const [a, b, c] = await Promise.all(['A', 'B', 'C'].map(deck.agent))
  a.spend(1)
  a.finish()
  b.endTurn('Cannot do: there is no database')
  c.ask('Which port?')
  await Promise.all([deck.reaches('A', 'merged'), deck.reaches('B', 'failed')])

  const first = await deck.call('summary.get')
  expect(first).toMatchObject({
    since: null,
    usage: { costUsd: 1 },
    merged: [{ task: 'A', text: expect.stringMatching(/^Proved/), costUsd: 1, next: 'wait' }],
    failed: [
      { task: 'B', text: expect.stringMatching(/no database.*1 task waits/), next: 'decide' },
    ],
    waiting: [{ task: 'C', text: 'Asks: Which port?', next: 'answer' }],
    review: [],
  })

  await deck.call('summary.mark', { look: first.until })
  deck.clock.advance(1000)
  c.spend(0.25)
  c.dialog = undefined
  c.finish()
  await deck.ended()
  await deck.crash()

  const second = await deck.call('summary.get')
  expect(second).toMatchObject({
    usage: { costUsd: 0.25 },
    merged: [{ task: 'C', isNew: true, next: 'run' }],
    failed: [{ task: 'B', isNew: false }],
    waiting: [],
  })
  expect(ids((await deck.call('summary.get', { since: null })).merged)).toEqual(['A', 'C'])
})

test('work that a crash cut short is in the summary', async () => {
  const deck = openDeck({ plan: [[1, 'A']] })
  await deck.call('run.start')
  await deck.agent('A')
  expect((await deck.call('summary.get')).unfinished).toMatchObject([{ task: 'A', next: 'wait' }])
  await deck.crash()
  expect((await deck.call('summary.get')).unfinished).toMatchObject([{ task: 'A', next: 'run' }])
})

test('finished work awaits review until it is landed, merged by hand or thrown away', async () => {
  const deck = openScripted({ 'by-hand': ['echo 1 > one.txt', 'echo 2 > two.txt'] })
  const awaiting = async () => ids((await deck.call('summary.get')).review).sort()
  await deck.run()
  const [byHand, unwanted] = [await deck.spawned('by-hand'), await deck.spawned('unwanted')]
  expect(await awaiting()).toEqual(['by-hand', CHANGE, 'unwanted'])
  expect((await deck.view()).awaitsReview.text).toBe('A, B: Unchecked: no check ran.')

  deck.git('merge', '--no-edit', 'wavedeck/agent/by-hand')
  await deck.call('task.remove', unwanted)
  await deck.land()
  expect(await awaiting()).toEqual([])
  await deck.crash()
  expect(await awaiting()).toEqual([])

  deck.clock.advance(1000)
  await deck.followUp('by-hand', byHand)
  expect(await awaiting()).toEqual(['by-hand'])
})

test("a pull request has the proposal's reasons and each closing summary, inert and without secrets", async () => {
  const said = [
    '## Summary',
    '- Added `tags_of()`, **as asked**. Fixes #12, cc @octocat',
    `![x](https://example.test/x.png) <img src=x> ${KEY}`,
    'Commit: Add tags',
  ].join('\n')
  const deck = openScripted(
    {
      A: [
        `echo a > a.txt; cat <<'EOF'\n${said}\nEOF`,
        'echo Only a chat',
        'echo b >> a.txt; echo Renamed it',
      ],
    },
    { files: { [`.cc-spec/changes/${CHANGE}/proposal.md`]: PROPOSAL } },
  )
  deck.repository.environment.SERVICE_KEY = KEY
  await deck.run()
  await deck.followUp('A')
  await deck.followUp('A')

  const { body } = await deck.call('pr.preview')
  expect(body).toContain('## Why\n\n> Notes are hard to find.\n\n')
  expect(body).toContain('**A**\n\n> Summary\n> - Added `tags_of()`, as asked. Fixes \\#&#8203;12')
  expect(body).toContain('> Renamed it')
  expect(body).toContain('hidden SERVICE')
  for (const text of [
    KEY,
    '@octocat',
    '![x](',
    ' <img',
    'Commit:',
    'Only a chat',
    'a hint',
    'Elsewhere',
  ])
    expect(body).not.toContain(text)
  expect(await deck.call('task.summary', { task: 'A' })).toEqual({ text: 'Renamed it' })
})

const PROPOSAL =
  '# Tags\n\n## Why\n\nNotes are hard to find.\n\n<!-- a hint -->\n\n## Impact\n\nElsewhere\n'

test('long summaries of many tasks leave a description that GitHub takes', async () => {
  const deck = openDeck({
    plan: ['A', 'B', 'C', 'D', 'E', 'F'].map((id) => [1, id]),
    play: (agent) => agent.finish(undefined, `${agent.task} *x* `.repeat(2000)),
  })
  await deck.run()
  const { body } = await deck.call('pr.preview')
  expect(body).toMatch(/\*\*A\*\*\n\n> …[^]*And \d more\./)
  expect(body.length).toBeLessThan(20_000)
})
