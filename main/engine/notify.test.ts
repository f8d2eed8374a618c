import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { CHANGE, eventually, openDeck } from './testing/deck'

const TOKEN = `ghp_${'a1B2'.repeat(9)}`

function openNotified({ config = {}, ...options } = {}) {
  const settings = (home, name = 'events') => ({
    ...config,
    notify: { command: `cat >> '${path.join(home, name)}'` },
  })
  const deck = openDeck({ ...options, config: ({ home }) => settings(home) })
  const { home } = deck.repository
  const events = (name = 'events') => {
    const file = path.join(home, name)
    const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n') : []
    return lines.slice(0, -1).map((line) => JSON.parse(line))
  }
  return {
    ...deck,
    events,
    redirect: (name) => deck.configure(settings(home, name)),
    told: (count) => eventually(() => events().length >= count && events()),
  }
}

test('each need is told once, without its secrets, and then the end of the run', async () => {
  const deck = openNotified({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
  })
  await deck.call('run.start')
  const [a, b] = await Promise.all(['A', 'B'].map(deck.agent))
  a.ask(`May I use ${TOKEN}? $(touch ran)`)
  const [asked] = await deck.told(1)
  expect(asked).toMatchObject({
    event: 'needs_person',
    project: deck.store.root,
    id: `${CHANGE}/A`,
    change: CHANGE,
    reasonCode: 'question',
    text: expect.stringMatching(/tags\/A: Asks: May I use \[hidden .*\$\(touch ran\)$/),
  })

  b.spend(2)
  b.endTurn('Cannot do: no database')
  await deck.told(2)
  a.dialog = undefined
  a.finish()
  expect(await deck.told(3)).toMatchObject([
    { id: `${CHANGE}/A` },
    { event: 'needs_person', id: `${CHANGE}/B`, reasonCode: 'cannot_do' },
    {
      event: 'run_ended',
      id: CHANGE,
      outcome: 'failed',
      tasks: 2,
      completed: 1,
      failed: 1,
      costUsd: 2,
    },
  ])

  // B's failure is old news to the next run.
  deck.clock.advance(1000)
  await deck.call('task.message', { task: 'A', text: 'More' })
  ;(await deck.agent('A')).finish({ 'more.txt': 'more\n' })
  expect((await deck.told(4)).slice(3)).toMatchObject([{ event: 'run_ended' }])
})

test('the window runs only a command that was approved, and the old one tells that a new one waits', async () => {
  const deck = openNotified({ plan: [[1, 'A']], needsConsent: true })
  await expect(deck.call('run.start')).rejects.toThrow('not approved')
  await expect(deck.call('notify.test')).rejects.toThrow('not approved')
  const items = await deck.call('consent.list')
  expect(items).toContainEqual(expect.objectContaining({ kind: 'notify', approved: false }))
  await deck.call('consent.grant', { items })
  await deck.call('run.start')
  const agent = await deck.agent('A')
  expect(deck.events()).toEqual([])

  deck.redirect('unapproved')
  await deck.view()
  agent.finish()
  expect(await deck.told(1)).toMatchObject([{ reasonCode: 'needs_consent' }])
  await deck.call('run.stop')
  expect((await deck.told(2))[1]).toMatchObject({ event: 'run_ended', outcome: 'stopped' })
  expect(deck.events('unapproved')).toEqual([])
})

test('opening a project tells of nothing that already waits', async () => {
  const deck = openNotified({ play: (agent) => agent.endTurn('Cannot do: no') })
  await deck.ended(await deck.spawn('one'))
  expect(await deck.told(2)).toMatchObject([
    { event: 'needs_person', id: 'one', change: null },
    { event: 'run_ended', id: 'one', outcome: 'failed' },
  ])
  await deck.crash()
  await deck.call('summary.get')
  await deck.crash()
  expect(deck.events()).toHaveLength(2)
})

test('a command that fails stops no work, and is a warning until it works or changes', async () => {
  const deck = openDeck({
    plan: [[1, 'A']],
    config: { notify: { command: 'test -e ok || { echo no route >&2; exit 7; }' } },
    play: (agent) => agent.finish(),
  })
  const warnings = async () => (await deck.call('project.get')).project.warnings
  expect(await deck.run()).toEqual({ A: 'finished' })
  await deck.crash()
  expect(await warnings()).toMatchObject([
    { message: expect.stringMatching(/exited with 7.*no route/) },
  ])
  await expect(deck.call('notify.test')).rejects.toThrow('no route')

  deck.repository.write('ok', '')
  await deck.call('notify.test')
  expect(await warnings()).toEqual([])
})
