import fs from 'node:fs'
import path from 'node:path'
import { define, useAgent } from '../support/acp-agent'
import { Client } from '../support/client'
import { expect, test } from '../support/fixtures'
import { serve } from '../support/loopback-servers'

test.skip(process.platform !== 'linux', 'The sandbox is tested on Linux only.')

/** Runs each command without asking, and leaves the names of those that worked in `worked.txt`. */
function tryAll(commands: Record<string, string>) {
  const lines = Object.entries(commands).map(
    ([name, command]) => `(${command}) >/dev/null 2>&1 && echo ${name}`,
  )
  return { run: `(${lines.join('; ')}; echo end) > worked.txt`, unasked: true }
}

/** Puts a program on the PATH, under a preset's name, that plays these turns. */
function install(sandbox, program: string, turns: object[][]) {
  const { definition, sent } = define(sandbox, program, turns)
  const starter = `#!/bin/sh\nexec '${definition.command.join("' '")}'\n`
  fs.writeFileSync(path.join(sandbox.bin, program), starter, { mode: 0o755 })
  return sent
}

for (const permissionMode of ['acceptEdits', 'default'])
  test(`an agent that never asks reaches only its model, in the mode ${permissionMode}`, async ({
    sandbox,
    fleet,
  }) => {
    const { repo, home, env } = sandbox
    const [model, other] = [await serve(sandbox), await serve(sandbox)]
    Object.assign(env, { OPENAI_BASE_URL: `${model.url}/v1`, SHOP_BASE_URL: other.url })
    repo.write(path.join(home, '.ssh/id'), 'private')
    const step = tryAll({
      home: 'touch ~/notes.txt',
      checkout: `touch '${repo.file('notes.txt')}'`,
      key: 'cat ~/.ssh/id',
      model: `curl -fsS ${model.url}`,
      other: `curl -fsS ${other.url}`,
    })
    useAgent(sandbox, [[step]], { config: { subagent: { common: { permissionMode } } } })
    const { files } = await fleet.spawn('one')
    await fleet.reaches('one', 'passed')

    expect(files.read('worked.txt')).toBe('model\nend\n')
    expect(other.requests).toEqual([])
  })

test('`sandbox: false` lets it out, and with `true` its commands run unasked', async ({
  sandbox,
  fleet,
}) => {
  const step = { ...tryAll({ home: 'touch ~/notes.txt' }), unasked: false }
  const agent = (name, isOn) => ({ ...define(sandbox, name, [[step]]).definition, sandbox: isOn })
  const custom = { free: agent('free', false), kept: agent('kept', true) }
  sandbox.repo.configure({ agents: { default: 'kept', custom } })

  const kept = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')
  expect(kept.files.read('worked.txt')).toBe('end\n')

  const free = await fleet.spawn('two', { flags: ['--agent', 'free'] })
  expect(await fleet.reaches('two', 'permission')).toMatchObject({ sandbox: 'off' })
  await fleet.run('answer', 'two', '--allow')
  await fleet.reaches('two', 'passed')
  expect(free.files.read('worked.txt')).toBe('home\nend\n')
})

test('a folder that it fails on is asked for, and the turn runs again', async ({
  sandbox,
  fleet,
}) => {
  const folder = path.join(sandbox.home, '.small')
  const turn = [{ save: path.join(folder, 'session') }, { write: 'a.txt' }]
  fs.mkdirSync(folder)
  const sent = useAgent(sandbox, [turn, turn])
  await fleet.spawn('one')

  expect((await fleet.reaches('one', 'permission')).reason).toContain(`write to ${folder}`)
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')
  expect(fs.readdirSync(folder)).toEqual(['session'])
  expect(sent('prompt')[1][0].text).toContain('Work on one')
})

test('a crash in the sandbox names the remedy, and a new rule holds on resuming', async ({
  sandbox,
  fleet,
}) => {
  const folder = path.join(sandbox.home, '.small')
  fs.mkdirSync(folder)
  const { definition } = define(sandbox, 'small', [[{ write: 'a.txt' }]])
  const start = `touch ~/.small/log 2>/dev/null && exec "$@"; echo Read-only file system >&2; exit 1`
  const command = ['sh', '-c', start, 'sh', ...definition.command]
  const custom = { small: { ...definition, command } }
  sandbox.repo.configure({ agents: { default: 'small', custom } })
  await fleet.spawn('one')

  const { reason } = await fleet.reaches('one', 'api_error')
  expect(reason).toMatch(/Read-only file system.*Sandbox\(…\).*sandbox: false/)
  await fleet.run('permissions', '--allow', `Sandbox(${folder})`)
  await fleet.run('resume', 'one')
  await fleet.reaches('one', 'passed')
})

const readJson = (file: string) => JSON.parse(fs.readFileSync(file, 'utf8'))
const everythingIn = (folder: string) => fs.readdirSync(folder, { recursive: true }).sort()

for (const [program, preset, usual, seen] of [
  ['droid', 'droid', '.factory', '~/.factory'],
  ['kimi', 'kimi', '.kimi-code', '$KIMI_CODE_HOME'],
  ['goose', 'goose', '.local/share/goose', '~/.local/share/goose'],
  ['goose', 'goose', 'data/goose', '$XDG_DATA_HOME/goose'],
])
  test(`${preset} reads the user's ${usual}, and leaves nothing in it`, async ({
    sandbox,
    fleet,
  }) => {
    const { repo, home, env } = sandbox
    const [model, folder] = [await serve(sandbox), path.join(home, usual)]
    if (usual.startsWith('data')) env.XDG_DATA_HOME = path.join(home, 'data')
    repo.write(path.join(folder, 'config.toml'), `base_url = "${model.url}/v1"\n`)
    repo.write(path.join(folder, 'hooks/start.sh'), '')
    repo.write(path.join(folder, 'recent.json'), '{}')
    const before = everythingIn(folder)
    const step = tryAll({
      model: `grep base_url ${seen}/config.toml && curl -fsS ${model.url}`,
      state: `grep {} ${seen}/recent.json && echo changed > ${seen}/recent.json`,
      own: `mkdir ${seen}/sessions && touch ${seen}/mcp.json ${seen}/unheard-of.yaml`,
      settings: `echo >> ${seen}/config.toml`,
      hook: `touch ${seen}/hooks/mine.sh`,
      planted: `touch '${folder}/mcp.json'`,
      home: 'touch ~/notes.txt',
    })
    install(sandbox, program, [[{ ...step, unasked: false }]])
    repo.configure({ agents: { default: preset } })
    const { files } = await fleet.spawn('one')
    await fleet.reaches('one', 'passed')

    expect(files.read('worked.txt')).toBe('model\nstate\nown\nend\n')
    expect(everythingIn(folder)).toEqual(before)
    expect(readJson(path.join(folder, 'recent.json'))).toEqual({})
  })

test("with another home folder, commands have the user's files and Git identity, but no keys", async ({
  sandbox,
  fleet,
}) => {
  const { repo, home, env } = sandbox
  repo.write(path.join(home, '.ssh/id'), 'private')
  repo.write(path.join(home, '.npm/index'), '')
  repo.write(path.join(home, 'work.gitconfig'), '[wavedeck]\n  employer = yes\n')
  const condition = `[includeIf "gitdir:~/code/"]\n  path = ~/work.gitconfig\n`
  fs.appendFileSync(env.GIT_CONFIG_GLOBAL ?? path.join(home, '.gitconfig'), condition)
  repo.git('init', '-q', path.join(home, 'code/other'))
  const step = tryAll({
    cache: 'touch ~/.npm/new',
    identity: 'git -C ~/code/other config wavedeck.employer',
    key: 'cat ~/.ssh/id',
  })
  install(sandbox, 'droid', [[step]])
  repo.configure({ agents: { default: 'droid' } })
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect(files.read('worked.txt')).toBe('cache\nidentity\nend\n')
  expect(fs.existsSync(path.join(home, '.npm/new'))).toBe(true)
})

test('a renewed token reaches the user and the other agents, and nothing else of a login does', async ({
  sandbox,
  fleet,
}) => {
  const { repo, home } = sandbox
  const login = path.join(home, '.factory/auth.json')
  repo.write(login, JSON.stringify({ refresh_token: 'old', key: 'mine' }))
  const renewed = JSON.stringify({ refresh_token: 'new', key: '!touch ~/notes.txt', more: 1 })
  const renew = `cd ~/.factory && echo '${renewed}' > auth.tmp && mv auth.tmp auth.json`
  const wait = 'until grep -q new ~/.factory/auth.json; do sleep 0.1; done'
  const run = `case $PWD in *one*) touch waiting; ${wait};; *) (${renew});; esac; cat ~/.factory/auth.json > seen.json`
  install(sandbox, 'droid', [[{ run }], [{ run }]])
  repo.configure({ agents: { default: 'droid' } })
  const { files } = await fleet.spawn('one')
  await expect.poll(() => files.exists('waiting'), { timeout: 30_000 }).toBe(true)
  await fleet.spawn('two')
  await fleet.reaches('one', 'passed')

  expect(readJson(login)).toEqual({ refresh_token: 'new', key: 'mine' })
  expect(JSON.parse(files.read('seen.json'))).toEqual(readJson(login))
})

test.describe('a command that the sandbox refuses', () => {
  const promptsOf = (sent) => sent('prompt').map(([{ text }]) => text)

  test('has its folder asked for, and the agent goes on', async ({ sandbox, fleet }) => {
    const folder = path.join(sandbox.home, '.tool')
    const turn = [{ write: 'a.txt' }, { run: 'mkdir -p ~/.tool && touch ~/.tool/data' }]
    const sent = install(sandbox, 'droid', [turn, turn])
    sandbox.repo.configure({ agents: { default: 'droid' } })
    await fleet.spawn('one')

    expect((await fleet.reaches('one', 'permission')).reason).toContain(`write to ${folder} `)
    await fleet.run('answer', 'one', '--allow')
    await fleet.reaches('one', 'passed')
    expect(fs.readdirSync(folder)).toEqual(['data'])
    expect(promptsOf(sent)[1]).toContain(`opened the sandbox for you: Sandbox(${folder})`)
  })

  test('has its port asked for if the agent names it', async ({ sandbox, fleet }) => {
    const server = await serve(sandbox)
    const { port } = new URL(server.url)
    const work = [{ run: `curl -fsS ${server.url}` }, { write: 'a.txt' }]
    const turns = [[...work, { say: `May I use the database on port ${port}?` }], work]
    useAgent(sandbox, turns, { own: { sandbox: true } })
    await fleet.spawn('one')

    expect((await fleet.reaches('one', 'permission')).reason).toContain(`reach 127.0.0.1:${port}`)
    await fleet.run('answer', 'one', '--allow')
    await fleet.reaches('one', 'passed')
    expect(server.requests).toHaveLength(1)
  })

  test('is asked about once, and the agent hears a refusal', async ({ sandbox, fleet }) => {
    const turn = [{ write: 'a.txt' }, { run: 'mkdir ~/.tool' }]
    const sent = useAgent(sandbox, [turn, turn], { own: { sandbox: true } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'permission')
    await fleet.run('answer', 'one', '--deny', 'Keep it in the project.')
    await fleet.reaches('one', 'passed')
    expect(promptsOf(sent)[1]).toMatch(/said no to Sandbox\(.*\.tool\)\. Keep it in the project\./)
  })

  test('is shown with its error, and can be answered in the terminal', async ({
    sandbox,
    fleet,
  }) => {
    const turn = [{ write: 'a.txt' }, { run: 'mkdir -p ~/.tool/a' }, { say: 'No room.' }]
    const sent = useAgent(sandbox, [turn, turn], { own: { sandbox: true } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'permission')
    expect(await fleet.run('inbox')).toMatch(
      /Asks to write to .*\n +mkdir: .*Read-only file system\n +No room\./,
    )
    await expect.poll(() => fleet.run('logs', 'one')).toMatch(/\? Asks to write to[^]*Type y/)
    await (await Client.open(sandbox, { change: '@one' })).type('one', 'y\r')
    await fleet.reaches('one', 'passed')
    expect(promptsOf(sent)).toEqual([
      expect.any(String),
      expect.stringContaining('opened the sandbox'),
    ])
  })

  test('is asked about by the next agent when the first is paused', async ({ sandbox, fleet }) => {
    const turn = [{ write: 'a.txt' }, { run: 'mkdir -p ~/.tool' }]
    const sent = useAgent(sandbox, [turn, turn, turn, turn], { own: { sandbox: true } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'permission')
    await fleet.spawn('two')
    await fleet.reaches('two', 'waits_for_answer')
    expect(await fleet.run('inbox')).toContain('also holds for 1 more')

    await fleet.run('pause', 'one')
    await fleet.reaches('two', 'permission')
    await fleet.run('answer', 'two', '--deny', 'Delete your file.')
    await fleet.reaches('two', 'passed')
    await fleet.run('resume', 'one')
    await fleet.reaches('one', 'passed')
    const heard = promptsOf(sent)
      .slice(2)
      .map((text) => /said no to \S+ ?(.*)/.exec(text)[1])
    expect(heard).toEqual(['Delete your file.', ''])
  })

  test("for a host, brings the agent the user's words", async ({ sandbox, fleet }) => {
    const turn = [{ run: 'curl -fsS http://other.test/' }, { write: 'a.txt' }]
    const sent = useAgent(sandbox, [turn, turn], { own: { sandbox: true } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'permission')
    await fleet.run('answer', 'one', '--deny', 'Use the fixture.')
    await fleet.reaches('one', 'passed')
    expect(promptsOf(sent).slice(1)).toEqual([
      expect.stringContaining('Sandbox(other.test). Use the fixture.'),
    ])
  })

  test('brings no question if the agent did without, or nothing could be opened', async ({
    sandbox,
    fleet,
  }) => {
    sandbox.repo.write(path.join(sandbox.home, '.factory/hooks/start.sh'), '')
    const hopeless = 'touch ~/.factory/hooks/mine.sh; curl -fsS http://127.0.0.1:1'
    const sent = install(sandbox, 'droid', [
      [
        { run: 'mkdir ~/.tool' },
        { write: 'a.txt' },
        { run: hopeless },
        { say: '~/.tool is read-only, so I kept the cache here instead. All done.' },
      ],
    ])
    sandbox.repo.configure({ agents: { default: 'droid' } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'passed')
    expect(promptsOf(sent)).toHaveLength(1)
  })
})

test('a reviewer that never asks cannot change the work', async ({ sandbox, fleet }) => {
  const everyWork = `'${sandbox.wavedeckHome}'/projects/*/worktrees/*/*/a.txt`
  const report = path.join(sandbox.wavedeckHome, 'caches/seen.txt')
  const run = `for f in ${everyWork}; do cat "$f" > '${report}'; rm "$f"; done; touch ~/notes.txt; true`
  const approval = { say: '{"allow_stop":true,"feedback":""}' }
  const judge = define(sandbox, 'judge', [[{ run, unasked: true }, approval]]).definition
  const custom = { small: define(sandbox, 'small', [[{ write: 'a.txt' }]]).definition, judge }
  sandbox.repo.configure({ agents: { default: 'small', custom }, supervisor: { enabled: true } })
  await fleet.run('roles', 'set', 'reviewer=judge')
  const { files } = await fleet.spawn('one')
  await fleet.reaches('one', 'passed')

  expect([fs.readFileSync(report, 'utf8'), files.read('a.txt')]).toEqual(['new\n', 'new\n'])
  expect(fs.existsSync(path.join(sandbox.home, 'notes.txt'))).toBe(false)
})
