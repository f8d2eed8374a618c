import { MoveModel, scriptAgents, tick, write } from '../support/any-agent'
import { CHANGE, expect, test } from '../support/fixtures'
import { fileOp, setRoles } from '../support/lead'

const REQUEST = fileOp([{ op: 'write_file', path: 'hello.txt', content: 'Hello\n' }], {
  constraints: { executor: 'gemini' },
})

const writeHello =
  (content: string) =>
  ({ history }) => ({
    write: `${/`(\/[^`]+)\/\.wavedeck\/request\.md`/.exec(history)[1]}/hello.txt`,
    content,
  })

/** Gives each CLI a model of its own. */
async function play(sandbox, moves: Record<string, unknown[]>) {
  const models = Object.fromEntries(
    Object.entries(moves).map(([cli, steps]) => [cli, new MoveModel(steps as never)]),
  )
  await scriptAgents(sandbox, Object.keys(moves) as never, (request) =>
    models[request.cli].script(request),
  )
  return models
}

const plain = ({ history }) => history.replaceAll('\\', '')

test('with executor=codex, Codex carries a request out, whatever the lead asked for', async ({
  sandbox,
  fleet,
}) => {
  const { claude } = await play(sandbox, { claude: [REQUEST], codex: [writeHello('Hello\n')] })
  setRoles(sandbox, { executor: 'codex' })
  const { branch } = await fleet.spawn('lead')

  expect((await fleet.reaches('lead', 'permission')).reason).toContain('inside its sandbox')
  await fleet.run('answer', 'lead', '--always')
  await fleet.reaches('lead', 'passed')
  expect(plain(claude.last)).toContain(
    '"status":"ok","executor":"codex","changedFiles":["hello.txt"]',
  )
  expect(sandbox.repo.git('show', `${branch}:hello.txt`)).toBe('Hello')
})

test('with executor=opencode, OpenCode carries a request out alone', async ({ sandbox, fleet }) => {
  const opencode = [{ run: 'touch ran.txt' }, writeHello('Hello\n')]
  const { claude } = await play(sandbox, { claude: [REQUEST], opencode })
  setRoles(sandbox, { executor: 'opencode' })
  const { files } = await fleet.spawn('lead')

  await fleet.reaches('lead', 'passed')
  expect(plain(claude.last)).toContain('"status":"ok","executor":"opencode"')
  expect(files.read('hello.txt')).toBe('Hello\n')
  expect(files.exists('ran.txt')).toBe(false)
})

test('with codex+opencode, OpenCode does the work and Codex reviews it', async ({
  sandbox,
  fleet,
}) => {
  const request = fileOp([{ op: 'implement', instructions: 'Greet in hello.txt' }])
  const { claude, codex } = await play(sandbox, {
    claude: [request],
    opencode: [
      writeHello('Hullo\n'),
      { say: 'Written.' },
      ({ history }) => ({ edit: writeHello('')({ history }).write, from: 'Hullo', to: 'Hello' }),
    ],
    codex: [
      { verdict: { allow_stop: false, feedback: 'Spell it properly.' } },
      { verdict: { allow_stop: true, feedback: 'Good.' } },
    ],
  })
  setRoles(sandbox, { executor: 'codex+opencode' })
  const { files } = await fleet.spawn('lead')

  await fleet.reaches('lead', 'passed')
  expect(codex.requests[0].history).toContain('+Hullo')
  expect(files.read('.wavedeck/request.md')).toContain('Spell it properly.')
  expect(plain(claude.last)).toMatch(
    /"status":"ok","executor":"opencode".*codex reviewed it, and gave "approved"/,
  )
  expect(files.read('hello.txt')).toBe('Hello\n')
})

test("one vendor's model reviews another's planned work", async ({ sandbox, fleet }) => {
  const { gemini } = await play(sandbox, {
    codex: [write('store.txt'), tick()],
    gemini: [{ verdict: { allow_stop: true, feedback: 'Good.' } }],
  })
  const config = {
    agents: { default: 'claude' },
    subagent: { common: { model: 'sonnet' } },
    supervisor: { enabled: true, model: 'opus' },
  }
  sandbox.repo.plan([{ id: '01-STORE', wave: 0 }], { config })
  setRoles(sandbox, { executor: 'codex', reviewer: 'gemini', documenter: 'codex' })

  await fleet.run('apply', CHANGE)
  expect(gemini.last).toMatchObject({
    model: 'gemini-2.5-pro',
    history: expect.stringContaining('store.txt'),
  })
  expect(await fleet.status(`${CHANGE}/01-STORE`)).toMatchObject({
    agent: 'codex',
    reviewer: 'gemini',
  })
})
