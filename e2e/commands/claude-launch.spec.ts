import fs from 'node:fs'
import path from 'node:path'
import {
  bash,
  beforeClaudeStarts,
  claudeConfig,
  FINISH,
  promptsOf,
  say,
  StepModel,
} from '../support/claude'
import { CHANGE, changeBranch, expect, planFile, test } from '../support/fixtures'

test("a run leaves the user's settings alone, fires their hooks, and merges no file of ours @quick", async ({
  sandbox,
}) => {
  const { repo, home, root } = sandbox
  const model = new StepModel({ '01-A': [say('All done, honestly.'), FINISH] })
  await sandbox.scriptModel(model.script)
  const settingsFile = path.join(home, '.claude/settings.json')
  const settings = JSON.stringify({
    hooks: { Stop: [{ hooks: [{ type: 'command', command: `echo stop >> ${root}/fired` }] }] },
  })
  fs.writeFileSync(settingsFile, settings)
  repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())

  // Inherited from an outer Claude Code, this would turn our hooks off.
  const result = await sandbox.run(['apply', CHANGE], { env: { CLAUDE_CODE_SIMPLE: '1' } })

  expect(result.code, result.stderr).toBe(0)
  expect(result.stdout).toContain('Fell short: it changed nothing; scored 0 of the 80 needed')
  expect(promptsOf(model.last('01-A'))).toContain('Functionality: Implement it')
  expect(fs.readFileSync(settingsFile, 'utf8')).toBe(settings)
  expect(repo.read(`${root}/fired`)).toBe('stop\nstop\n')
  expect(repo.git('status', '--porcelain', '--', '.', ':!.cc-spec')).toBe('')
  expect(repo.git('diff', '--name-only', 'HEAD', changeBranch())).toBe('01-A.txt')
})

test("a Stop hook of the user's that sends the agent back is waited for", async ({ sandbox }) => {
  const model = new StepModel({ '01-A': [FINISH, say('Done.'), bash('echo more > more.txt')] })
  await sandbox.scriptModel(model.script)
  const command = `sleep 1; [ -e more.txt ] || { echo 'Add more.txt' >&2; exit 2; }`
  sandbox.repo.write(
    '.claude/settings.json',
    JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command }] }] } }),
  )
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())

  expect((await sandbox.run(['apply', CHANGE])).code).toBe(0)
  expect(sandbox.repo.mergedFiles()).toContain('more.txt')
})

test('20 slow-starting agents each get a 20 KB brief exactly once', async ({ sandbox }) => {
  const { repo } = sandbox
  const ids = Array.from({ length: 20 }, (_, index) => `${10 + index}-T`)
  const model = new StepModel(Object.fromEntries(ids.map((id) => [id, [FINISH]])))
  await sandbox.scriptModel(model.script)
  beforeClaudeStarts(sandbox, 'sleep 1')
  const { config } = claudeConfig()
  repo.plan(
    ids.map((id) => ({ id, wave: 1 })),
    { config: { ...config, subagent: { ...config.subagent, max_concurrent: 20 } } },
  )
  const goal = (id) =>
    `FIRST-${id}\n${'Keep 标签 in order, whatever happens.\n'.repeat(560)}LAST-${id}`
  repo.write(
    planFile(),
    repo.read(planFile()).replace(/^### (\S+) .*$/gm, (heading, id) => `${heading}\n\n${goal(id)}`),
  )

  const result = await sandbox.run(['apply', CHANGE])

  expect(result.code, result.stderr).toBe(0)
  for (const id of ids) {
    const { history } = model.of(id)[0]
    const counts = [`Task ${id} is yours`, `FIRST-${id}`, `LAST-${id}`].map(
      (text) => history.split(text).length - 1,
    )
    expect(counts, id).toEqual([1, 1, 1])
    expect(model.of(id), id).toHaveLength(2)
  }
})

test('a profile sets the model and the tools, and a read-only one can still ask and tick', async ({
  sandbox,
}) => {
  const edit = (file, from, to) => ({
    tool: 'Edit',
    input: { file_path: file, old_string: from, new_string: to },
  })
  const taskFile = ({ history }) => /`([^`]+\/task\.md)`/.exec(history)[1]
  const readme = (request) => path.join(taskFile(request), '../../README.md')
  const model = new StepModel({
    '01-A': [
      (request) => ({ tool: 'Read', input: { file_path: readme(request) } }),
      (request) => edit(readme(request), '# my', '# changed'),
      (request) => edit(taskFile(request), '- [ ] Implement it', '- [x] Implement it'),
    ],
  })
  await sandbox.scriptModel(model.script)
  const profiles = {
    explore: { model: 'claude-haiku-4-5', tools: 'Read,Grep', permissionMode: 'default' },
  }
  sandbox.repo.plan(
    [{ id: '01-A', wave: 1, profile: 'explore' }],
    claudeConfig({}, { subagent: { profiles } }),
  )

  const result = await sandbox.run(['apply', CHANGE])

  expect(result.code, result.stderr).toBe(0)
  const { tools, history, system } = model.last('01-A')
  expect(tools.sort()).toEqual(['AskUserQuestion', 'Edit', 'Grep', 'Read'])
  expect(system + history).toContain('claude-haiku-4-5')
  expect(history).toContain('profile is read-only')
  expect(sandbox.repo.git('diff', '--name-only', 'HEAD', changeBranch())).toBe('')
})

test('apply says how to answer an agent that waits', async ({ sandbox }) => {
  await sandbox.scriptModel(() => say('Which colour should it be?'))
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  const apply = sandbox.start(['apply', CHANGE])

  await apply.printed('Asks: Which colour should it be?')
  await apply.printed('wavedeck serve')
  apply.kill('SIGINT')
  expect((await apply.finished).code).toBe(130)
})

test('Claude Code logged out or missing gives the remedy, and nothing starts', async ({
  sandbox,
}) => {
  await sandbox.scriptModel(() => say('Never asked.'))
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())

  delete sandbox.env.ANTHROPIC_API_KEY
  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('claude auth login'),
  })

  fs.rmSync(path.join(sandbox.bin, 'claude'))
  const missing = await sandbox.run(['apply', CHANGE], { env: { PATH: sandbox.bin } })
  expect(missing).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('npm install -g @anthropic-ai/claude-code'),
  })
  expect(sandbox.repo.git('branch', '--list', 'wavedeck/*')).toBe('')
  expect(sandbox.repo.git('status', '--porcelain')).toBe('')
})

test("Claude Code's shell has a stash of its own", async ({ sandbox }) => {
  const { repo } = sandbox
  const steps = [
    bash('git stash; git stash pop'),
    bash('echo a > a.txt; git stash -u && git stash pop || rm a.txt'),
  ]
  await sandbox.scriptModel(new StepModel({ '01-A': [...steps, FINISH] }).script)
  repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  repo.write('README.md', 'private\n')
  repo.git('stash', 'push', '--message', 'mine', '--', 'README.md')

  expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
  expect(repo.git('stash', 'list', '--format=%gs')).toMatch(/^On \w+: mine$/)
  expect(repo.git('diff', '--name-only', 'HEAD', changeBranch())).toBe('01-A.txt\na.txt')
})
