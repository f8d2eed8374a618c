import fs from 'node:fs'
import path from 'node:path'
import { MoveModel, scriptAgents, tick, write } from '../support/any-agent'
import type { Move } from '../support/any-model/script'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'

const never = () => new Promise<Move>(() => undefined)
const PIXEL =
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg=='

for (const cli of ['opencode', 'gemini', 'qwen'] as const) {
  test(`${cli} asks in the inbox, sees an image, is interrupted, and resumes after a stop`, async ({
    sandbox,
    fleet,
  }) => {
    const model = new MoveModel([
      write('a.txt', 'Purple\n'),
      { run: 'touch b.txt' },
      { run: 'rm b.txt' },
      never,
      write('c.txt'),
    ])
    await scriptAgents(sandbox, [cli], model.script)
    const subagent = { common: { permissionMode: 'default' } }
    sandbox.repo.configure({ agents: { default: cli }, subagent })
    const image = path.join(sandbox.root, 'shot.png')
    fs.writeFileSync(image, PIXEL, 'base64')
    const { files } = await fleet.spawn('one', { flags: ['--image', image] })
    const client = await Client.open(sandbox, { change: '@one' })
    const asks = (what: RegExp) =>
      expect
        .poll(async () => (await client.task('one')).reason.text, { timeout: 120_000 })
        .toMatch(what)

    await asks(/Edit: a\.txt/)
    expect((await client.task('one')).dialog.detail).toContain('+Purple')
    await fleet.run('answer', 'one', '--always')
    await asks(/Bash: touch b\.txt/)
    await client.type('one', 'y\r')
    await asks(/Bash: rm b\.txt/)
    await fleet.run('answer', 'one', '--deny', 'Keep that file.')

    await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBe(4)
    expect(model.last.history).toContain('Keep that file.')
    expect(model.last.history).toContain(PIXEL)
    await client.type('one', '\x03')
    await fleet.reaches('one', 'interrupted')
    await fleet.run('kill', 'one')
    await fleet.run('continue', 'one', 'Add another')
    await fleet.reaches('one', 'passed')

    expect(model.last.history).toMatch(/Purple[^]*Add another/)
    expect(files.git('ls-files', '*.txt')).toBe('a.txt\nb.txt\nc.txt')
  })
}

test('qwen asks its questions in the inbox', async ({ sandbox, fleet }) => {
  const options = ['Red', 'Blue'].map((label) => ({ label, description: 'A colour' }))
  const questions = [{ question: 'Which colour?', header: 'Colour', options, multiSelect: false }]
  const model = new MoveModel([{ tool: 'ask_user_question', input: { questions } }, write('a.txt')])
  await scriptAgents(sandbox, ['qwen'], model.script)
  sandbox.repo.configure({ agents: { default: 'qwen' } })
  await fleet.spawn('one')

  expect((await fleet.reaches('one', 'question')).reason).toContain('Which colour?')
  await fleet.run('answer', 'one', 'Turquoise')
  await fleet.reaches('one', 'passed')
  expect(model.last.history).toContain('Turquoise')
})

test("a plan runs on Codex's adapter, with a model on this computer", async ({ sandbox }) => {
  const model = new MoveModel([write('store.txt'), { say: 'Half.' }, tick()])
  // It also asks the model for a title, in a conversation of its own.
  await scriptAgents(sandbox, ['codex-acp'], (request) =>
    JSON.parse(request.body).text?.format ? { say: '{"title":"A task"}' } : model.script(request),
  )
  sandbox.repo.plan([{ id: '01-STORE', wave: 0 }], { config: { agents: { default: 'codex-acp' } } })

  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
  expect(sandbox.repo.merged('store.txt')).toBe('Written')
  expect(model.last.history).toMatch(/Half\.[^]*\[Wavedeck\]/)
})
