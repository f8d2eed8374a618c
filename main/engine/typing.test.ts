import { expect, test } from 'vitest'
import { eventually, openDeck } from './testing/deck'

async function keyboardOf(deck, at) {
  const { terminal } = await deck.call('task.terminal', at)
  return async (...pieces) => {
    for (const data of pieces) await deck.call('terminal.input', { terminal, data })
  }
}

async function passed(options = {}) {
  const deck = openDeck(options)
  if (options.needsConsent)
    await deck.call('consent.grant', { items: await deck.call('agent.consent') })
  const at = await deck.spawn('one')
  const first = await deck.agent('one')
  first.finish()
  await deck.ended(at)
  const screen = async () => (await first.launch.terminal.lastLines(20)).join('\n')
  return { deck, at, first, screen, type: await keyboardOf(deck, at) }
}

test('a line that is typed to a passed agent shows, can be edited, and resumes its conversation', async () => {
  const { deck, at, first, screen, type } = await passed()
  await type(
    '\x1b[I',
    '\x1b[<0;3;4M',
    'junk',
    '\x03',
    '\r',
    ...'Add 测试x',
    '\x7f',
    '\x1b[D',
    '单元',
  )
  expect(await screen()).toMatch(/> Add 测单元试$/)
  expect((await deck.task('one', at.change)).state).toBe('finished')

  await type('\x05', '\x1b\r', 'one\rtwo', '\r')
  const second = await deck.agent('one')
  expect(second.launch.conversation).toBe(first.conversation)
  expect(second.heard[0]).toContain('Add 测单元试\none\ntwo')
})

test('a line that cannot be sent stays, for Enter to send later', async () => {
  const { deck, screen, type } = await passed({ needsConsent: true })
  deck.configure({ gate: { checks: { test: 'true' } } })
  await deck.view()
  await expect(type('Go on\r')).rejects.toThrow('not approved')
  expect(await screen()).toMatch(/Not sent[^]*> Go on$/)

  await deck.call('consent.grant', { items: await deck.call('agent.consent') })
  await type('\r')
  expect((await deck.agent('one')).heard[0]).toContain('Go on')
})

async function withPrograms(config = {}) {
  const deck = openDeck({
    plan: [
      [1, 'A'],
      [1, 'B'],
    ],
    config,
  })
  await deck.call('run.start')
  const [agent] = await Promise.all(['A', 'B'].map(deck.agent))
  const { terminal, cwd, environment, tree } = agent.launch
  terminal.run({ file: 'sed', args: ['s/^/heard /'], cwd, environment, tree })
  const hears = (text) =>
    eventually(async () => (await terminal.lastLines(5)).includes(`heard ${text}`))
  return { deck, agent, hears, type: await keyboardOf(deck, { task: 'A' }) }
}

test.each([
  ['task.pause', { task: 'A' }, 'running'],
  ['run.pause', {}, 'paused'],
  ['fleet.pause', { paused: true }, 'paused'],
])('after %s, a key wakes that agent alone and reaches it', async (pause, params, other) => {
  const { deck, hears, type } = await withPrograms()
  await deck.call(pause, params)
  await type('\x1b[I', '\x1b[<35;3;4M')
  expect((await deck.task('A')).state).toBe('paused')

  await type('h', 'ello\r')
  await hears('hello')
  expect([(await deck.task('A')).state, (await deck.task('B')).state]).toEqual(['running', other])

  await deck.call(pause, params)
  expect((await deck.task('A')).state).toBe('paused')
})

test('typing grants no budget, and says so', async () => {
  const { deck, agent, type } = await withPrograms({ budget: { task_usd: 1 } })
  agent.spend(2)
  await deck.reaches('A', 'over_task_budget')
  await expect(type('x')).rejects.toThrow('over its budget')
  expect((await deck.task('A')).state).toBe('paused')
})

test.each([
  ['task.pause', { task: 'A' }, 'task.resume', { task: 'A' }],
  ['fleet.pause', { paused: true }, 'fleet.pause', { paused: false }],
])('after %s, no key answers a request for permission', async (pause, how, resume, params) => {
  const { deck, agent, hears, type } = await withPrograms()
  agent.askPermission('rm -r build')
  await deck.call(pause, how)
  await expect(type('y\r')).rejects.toThrow('A is paused')
  expect((await deck.task('A')).state).toBe('paused')

  await deck.call(resume, params)
  await type('n\r')
  await hears('n')
  expect(await agent.launch.terminal.lastLines(5)).not.toContain('heard y')
})
