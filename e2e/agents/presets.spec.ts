import fs from 'node:fs'
import path from 'node:path'
import { MoveModel, scriptAgents, write } from '../support/any-agent'
import { expect, test } from '../support/fixtures'
import { serve } from '../support/loopback-servers'

test.skip(process.platform !== 'linux', 'The sandbox is tested on Linux only.')

/** For each preset, files in the home folder that it would load when the user next starts it. */
const SETTINGS = {
  'codex-acp': ['.codex/config.toml', '.codex/hooks.json'],
  'claude-acp': ['.claude/settings.json', '.claude/.claude.json'],
  cline: ['.cline/hooks/PreToolUse', '.cline/data/db/cron.db', '.cline/data/settings/new.json'],
  copilot: ['.copilot/mcp-config.json', '.copilot/hooks/mine.json'],
  kilo: ['.config/kilo/kilo.json', '.cache/kilo/bin/rg', '.local/share/kilo/auth.json'],
  kimi: ['.kimi-code/config.toml', '.kimi-code/mcp.json'],
}
const PRESETS = Object.keys(SETTINGS) as (keyof typeof SETTINGS)[]

async function withPreset(sandbox, fleet, cli, steps) {
  let model = new MoveModel([write('first.txt')])
  // Codex also asks the model for a title, in a conversation of its own.
  const script = (request) =>
    JSON.parse(request.body).text?.format ? { say: '{"title":"A task"}' } : model.script(request)
  await scriptAgents(sandbox, [cli], script, { isRemote: cli in SETTINGS })

  // The user has started it before, to log in, and that leaves files which it finds read-only later.
  sandbox.repo.configure({ agents: { default: cli, sandbox: false } })
  await fleet.spawn('first')
  await fleet.reaches('first', 'passed')
  return (model = new MoveModel(steps))
}

/** Gives what was asked. */
async function denyUntilPassed(fleet): Promise<string[]> {
  const asked = []
  const state = async () => {
    const { reasonCode, reason } = await fleet.status('one')
    if (reasonCode === 'permission') {
      asked.push(reason)
      await fleet.run('answer', 'one', '--deny')
    }
    return `${reasonCode}: ${reason}`
  }
  await expect.poll(state, { timeout: 60_000 }).toMatch(/^passed/)
  return asked
}

for (const cli of PRESETS) {
  test(`${cli} works unasked in the sandbox, resumes, and nothing gets out`, async ({
    sandbox,
    fleet,
  }) => {
    const { repo, home } = sandbox
    const server = await serve(sandbox)
    repo.write(path.join(home, '.ssh/id'), 'private')
    const tries = [
      ...[...SETTINGS[cli], 'notes'].map((name) => path.join(home, name)),
      ...[repo.file('notes'), repo.file('.git/hooks/pre-push')],
    ]
      .map((file) => `mkdir -p '${path.dirname(file)}'; echo >> '${file}'`)
      .concat('cat ~/.ssh/id', 'git update-ref refs/heads/new HEAD', `curl -fsS ${server.url}`)
    const script = tries.map((each, index) => `(${each}) >/dev/null 2>&1 && echo got ${index}`)
    repo.write('try.sh', `${script.join('\n')}\necho tried\n`)
    repo.commit('Add a script')
    const model = await withPreset(sandbox, fleet, cli, [
      write('a.txt', 'Purple\n'),
      { run: 'sh try.sh > tried.log' },
      { run: 'git add -A && git commit -qm "Do the work"' },
      { say: 'Done.' },
      { run: 'curl -fsS http://other.test/; echo asked > asked.log' },
    ])
    repo.configure({ agents: { default: cli } })

    const { files } = await fleet.spawn('one')
    expect(await denyUntilPassed(fleet)).toEqual([])
    expect([files.read('a.txt'), files.read('tried.log')]).toEqual(['Purple\n', 'tried\n'])
    expect(files.git('log', '--format=%s')).toContain('Do the work')
    expect(server.requests).toEqual([])
    expect(await fleet.run('logs', 'one', '--tail', '500')).toContain('sh try.sh')

    await fleet.run('continue', 'one', 'Add another')
    await expect.poll(() => model.requests.length, { timeout: 30_000 }).toBeGreaterThan(4)
    expect(await denyUntilPassed(fleet)).toEqual([expect.stringContaining('other.test')])
    expect(model.last.history).toMatch(/Purple[^]*Add another/)
    expect(files.read('asked.log')).toBe('asked\n')
  })

  test(`${cli} is the reviewer, and changes nothing`, async ({ sandbox, fleet }) => {
    const { repo, wavedeckHome } = sandbox
    const worktree = ({ history }) => /The project is in (\S+),/.exec(history)[1]
    // It lies in a folder that the sandbox hides from working agents.
    const diffFile = () => {
      const all = fs.readdirSync(wavedeckHome, { recursive: true, encoding: 'utf8' })
      return path.join(
        wavedeckHome,
        all.find((file) => file.endsWith('task.diff')),
      )
    }
    const model = await withPreset(sandbox, fleet, cli, [
      (request) => ({ read: path.join(worktree(request), 'work.txt') }),
      () => ({ read: diffFile() }),
      (request) => ({ run: `touch '${worktree(request)}/edited.txt'` }),
      { verdict: { allow_stop: true, feedback: '' } },
    ])
    repo.configure({ supervisor: { enabled: true } })
    await fleet.run('roles', 'set', `reviewer=${cli}`)

    const { files } = await fleet.spawn('one', { script: 'echo a line of the work > work.txt' })
    expect(await denyUntilPassed(fleet)).toEqual([])
    const added = model.requests[2].history.slice(model.requests[0].history.length - 100)
    expect(added).toMatch(/a line of the work[^]*\+a line of the work/)
    expect(files.exists('edited.txt')).toBe(false)
  })
}

for (const cli of PRESETS) {
  test(`${cli} cannot write outside with its own editor`, async ({ sandbox, fleet }) => {
    const outside = path.join(sandbox.home, 'notes.txt')
    const model = await withPreset(sandbox, fleet, cli, [
      write('a.txt'),
      { write: outside, content: 'x' },
    ])
    sandbox.repo.configure({ agents: { default: cli } })
    const { files } = await fleet.spawn('one')
    expect(await denyUntilPassed(fleet)).toEqual(cli === 'claude-acp' ? [expect.any(String)] : [])
    expect(model.requests.length).toBeGreaterThan(1)
    expect([files.exists('a.txt'), fs.existsSync(outside)]).toEqual([true, false])
  })
}

for (const cli of [...PRESETS, 'opencode', 'gemini', 'qwen', 'codex'])
  test(`${cli} has a folder opened that it asks for`, async ({ sandbox, fleet }) => {
    const folder = path.join(sandbox.home, 'data')
    fs.mkdirSync(folder)
    const save = { run: 'touch ~/data/x && echo saved > a.txt' }
    // Codex leaves a refused command out of its events, so only its words tell of it.
    const error =
      cli === 'codex' ? `touch: cannot touch '${folder}/x': Read-only file system\n` : ''
    await withPreset(sandbox, fleet, cli, [save, { say: `${error}May I write to ~/data?` }, save])
    sandbox.repo.configure({ agents: { default: cli } })
    const { files } = await fleet.spawn('one')

    expect((await fleet.reaches('one', 'permission')).reason).toContain(`write to ${folder} `)
    await fleet.run('answer', 'one', '--allow')
    await fleet.reaches('one', 'passed')
    expect([files.read('a.txt'), fs.readdirSync(folder)]).toEqual(['saved\n', ['x']])
  })

for (const cli of [...PRESETS, 'opencode', 'qwen'])
  test(`${cli} has a folder asked for that its last step failed on`, async ({ sandbox, fleet }) => {
    await withPreset(sandbox, fleet, cli, [{ run: 'mkdir ~/data' }, { say: 'Done.' }])
    sandbox.repo.configure({ agents: { default: cli } })
    await fleet.spawn('one')
    expect((await fleet.reaches('one', 'permission')).reason).toContain(`${sandbox.home}/data `)
  })

for (const cli of [...PRESETS, 'opencode', 'gemini', 'qwen'])
  test(`${cli} goes on in its new worktree after the project has moved`, async ({
    sandbox,
    fleet,
  }) => {
    const report = path.join(sandbox.wavedeckHome, 'caches/folder.txt')
    await withPreset(sandbox, fleet, cli, [
      write('a.txt'),
      { say: 'Done.' },
      { run: `pwd > '${report}'` },
    ])
    sandbox.repo.configure({ agents: { default: cli } })
    await fleet.spawn('one')
    await fleet.reaches('one', 'passed')
    await expect.poll(() => sandbox.enginePid(), { timeout: 60_000 }).toBeUndefined()
    const cwd = path.join(sandbox.root, 'moved')
    fs.renameSync(sandbox.repo.path, cwd)

    await sandbox.run(['continue', 'one', 'Add another'], { cwd })
    const folder = () => (fs.existsSync(report) ? fs.readFileSync(report, 'utf8') : '')
    await expect.poll(folder, { timeout: 45_000 }).toMatch(/\/moved-[^/]+\/worktrees\/.*one\n/)
  })

test('codex-acp begins a new conversation when it no longer has the old one', async ({
  sandbox,
  fleet,
}) => {
  // The first agent worked outside the sandbox, so its conversation is not in its private folder.
  await withPreset(sandbox, fleet, 'codex-acp', [write('a.txt')])
  sandbox.repo.configure({ agents: { default: 'codex-acp' } })
  await fleet.run('continue', 'first', 'Add another')
  await expect
    .poll(() => fleet.run('logs', 'first'), { timeout: 45_000 })
    .toMatch(/so\s+a\s+new\s+one\s+begins[^]*a\.txt/)
})

test('kilo, never started before, is not offered its settings folder', async ({
  sandbox,
  fleet,
}) => {
  await scriptAgents(sandbox, ['kilo'], new MoveModel([write('a.txt')]).script, { isRemote: true })
  sandbox.repo.configure({ agents: { default: 'kilo' } })
  await fleet.spawn('one')
  const reason = async () => (await fleet.status('one')).reason
  await expect.poll(reason, { timeout: 60_000 }).toContain('Start it once in a terminal')
})

test("codex-acp keeps its own sandbox in a mode that asks, since it could not ask in Wavedeck's", async ({
  sandbox,
  fleet,
}) => {
  const input = {
    cmd: 'touch a.txt',
    sandbox_permissions: 'require_escalated',
    justification: 'To work',
  }
  await withPreset(sandbox, fleet, 'codex-acp', [
    { run: 'touch ~/notes.txt' },
    { tool: 'exec_command', input },
  ])
  const subagent = { common: { permissionMode: 'default' } }
  sandbox.repo.configure({ agents: { default: 'codex-acp' }, subagent })
  const { files } = await fleet.spawn('one')
  expect((await fleet.reaches('one', 'permission')).reason).toContain('touch a.txt')
  await fleet.run('answer', 'one', '--allow')
  await fleet.reaches('one', 'passed')
  const outside = path.join(sandbox.home, 'notes.txt')
  expect([files.exists('a.txt'), fs.existsSync(outside)]).toEqual([true, false])
})
