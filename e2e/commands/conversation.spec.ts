import { bash, claudeConfig, FINISH, heldStep, promptsOf, say } from '../support/claude'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'

/** A model that plays `steps` in order, and then says "Done." It keeps compactions apart. */
async function script(sandbox, steps) {
  const [requests, compactions] = [[], []]
  await sandbox.scriptModel((request) => {
    if (
      /summary of the conversation|<summary>/i.test(JSON.stringify(request.messages.slice(-2))) &&
      !request.history.includes('<command-name>/compact')
    )
      return (compactions.push(request), say('The story so far.'))
    const step = steps[requests.push(request) - 1] ?? say('Done.')
    return typeof step === 'function' ? step(request) : step
  })
  return { requests, compactions }
}

async function passedAgent(sandbox, fleet, steps = [], flags = []) {
  const model = await script(sandbox, [FINISH, say('I added the page.'), ...steps])
  sandbox.repo.write('.claude/commands/greet.md', 'Say hello to $ARGUMENTS')
  sandbox.repo.plan([{ id: 'A', wave: 1 }], claudeConfig())
  await fleet.spawn('one', { flags })
  const client = await Client.open(sandbox, { change: '@one' })
  await client.approve()
  await client.reaches('one', 'passed')
  const ended = () => client.call('run.wait')
  await ended()
  const followUp = async (text) => {
    await fleet.run('continue', 'one', text)
    return (await ended()).tasks[0]
  }
  return { ...model, client, ended, followUp }
}

test("typing in a passed agent's terminal resumes its conversation, and the work is judged again", async ({
  sandbox,
  fleet,
}) => {
  const { client, requests, ended } = await passedAgent(sandbox, fleet, [
    bash('echo more > more.txt'),
  ])
  await client.call('task.terminal', { task: 'one' })
  for (const key of 'Add more') await client.type('one', key)
  await client.sees('one', '> Add more')
  await client.type('one', '\r')

  expect((await ended()).tasks[0].reason.code).toBe('passed')
  expect(promptsOf(requests[2])).toContain('Add more')
  expect(requests[2].history).toContain('I added the page.')
  expect(sandbox.repo.git('show', 'wavedeck/agent/one:more.txt')).toBe('more')
})

test('/compact and /clear act on the conversation, and cost no turn', async ({
  sandbox,
  fleet,
}) => {
  const { requests, compactions, followUp } = await passedAgent(sandbox, fleet)
  expect(await followUp('/compact')).toMatchObject({
    reason: { code: 'passed' },
    lastMessage: 'I added the page.',
    followUps: [],
  })
  expect(compactions.length).toBeGreaterThan(0)
  expect(requests).toHaveLength(2)

  await followUp('What next')
  expect(requests[2].history).toContain('The story so far.')
  await followUp('/clear')
  await followUp('And now')
  expect(requests).toHaveLength(4)
  expect(requests[3].history).not.toContain('What next')
})

test("the project's commands start a turn, and what is no command reaches the agent as words", async ({
  sandbox,
  fleet,
}) => {
  const { requests, followUp } = await passedAgent(sandbox, fleet)
  expect((await followUp('/greet Bob')).reason.code).toBe('passed')
  expect(promptsOf(requests[2])).toContain('Say hello to Bob')

  expect((await followUp('/checkout shows an error')).reason.code).toBe('passed')
  expect(promptsOf(requests[3])).toContain('/checkout shows an error')
  expect((await followUp('/exit')).reason.code).toBe('passed')
  expect(requests).toHaveLength(4)
})

test('a model holds through follow-ups until /model changes it, and a menu waits for the user', async ({
  sandbox,
  fleet,
}) => {
  const { client, requests, followUp, ended } = await passedAgent(
    sandbox,
    fleet,
    [],
    ['--model', 'sonnet'],
  )
  await followUp('Again')
  await fleet.run('continue', 'one', '/model haiku')
  // Claude Code asks whether to give up its cache.
  expect((await client.reaches('one', 'permission')).reason.text).toContain('/model haiku')
  await client.type('one', '\r')
  expect((await ended()).tasks[0].reason.code).toBe('passed')
  await followUp('Once more')
  expect(requests.map(({ model }) => /sonnet|haiku/.exec(model)?.[0])).toEqual([
    'sonnet',
    'sonnet',
    'sonnet',
    'haiku',
  ])
})

test('a command leaves an open question open', async ({ sandbox, fleet }) => {
  const { compactions, requests } = await script(sandbox, [
    say('Which database should I use?'),
    FINISH,
  ])
  sandbox.repo.plan([{ id: 'A', wave: 1 }], claudeConfig())
  await fleet.spawn('one')
  await fleet.reaches('one', 'question')
  await fleet.run('continue', 'one', '/compact')
  await expect.poll(() => compactions.length).toBeGreaterThan(0)
  expect((await fleet.reaches('one', 'question')).reason).toContain('Which database')
  expect(requests).toHaveLength(1)

  await fleet.run('answer', 'one', 'SQLite')
  await fleet.reaches('one', 'passed')
})

test('after a command, stopped work goes on and is not judged half done', async ({
  sandbox,
  fleet,
}) => {
  const thinking = heldStep(say('Never heard.'))
  const { compactions, requests } = await script(sandbox, [
    bash('echo half > half.txt'),
    thinking.step,
    FINISH,
  ])
  sandbox.repo.plan([{ id: 'A', wave: 1 }], claudeConfig())
  await fleet.spawn('one')
  await thinking.reached
  await fleet.run('kill', 'one')
  await fleet.run('continue', 'one', '/compact')

  await fleet.reaches('one', 'passed')
  expect(compactions.length).toBeGreaterThan(0)
  expect(promptsOf(requests[2])).toContain('finish what is left')
  expect(sandbox.repo.git('show', 'wavedeck/agent/one:one.txt')).toBe('done')
})

test('in plan mode the plan comes to the inbox, and after approval edits need none', async ({
  sandbox,
  fleet,
}) => {
  const write = (file, content) => ({ tool: 'Write', input: { file_path: file, content } })
  const { requests } = await script(sandbox, [
    say('I would add a page.'),
    ({ history }) =>
      write(/\/[^\s"]+\/plans\/[\w-]+\.md/.exec(history)[0], '# Plan\n\n1. Add page.txt'),
    { tool: 'ExitPlanMode', input: {} },
    () => write(`${worktree}/page.txt`, 'page\n'),
    say('Done.'),
    () => write(`${worktree}/more.txt`, 'more\n'),
  ])
  sandbox.repo.plan([{ id: 'A', wave: 1 }], claudeConfig({}))
  const { worktree } = await fleet.spawn('one', { flags: ['--plan'] })

  await fleet.reaches('one', 'question')
  await fleet.run('answer', 'one', 'Go on')
  await fleet.reaches('one', 'permission')
  expect(await fleet.run('inbox')).toMatch(/Its plan waits[^]*1\. Add page\.txt/)
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')

  await fleet.run('continue', 'one', 'More')
  await expect.poll(() => requests.length).toBe(7)
  await fleet.reaches('one', 'passed')
  expect(sandbox.repo.git('show', 'wavedeck/agent/one:more.txt')).toBe('more')
})

test('a model or a plan mode that the agent lacks is refused', async ({ sandbox }) => {
  sandbox.repo.plan([{ id: 'A', wave: 1 }])
  for (const [flags, words] of [
    [['--plan'], 'Only Claude Code has a plan mode'],
    [['--model', 'opus'], 'takes no model'],
    [['--agent', 'claude', '--model', 'two words'], 'not the name of a model'],
  ])
    expect(await sandbox.run(['spawn', 'Do it', ...flags])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(words),
    })
})
