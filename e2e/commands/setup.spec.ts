import fs from 'node:fs'
import path from 'node:path'
import { promptsOf, say } from '../support/claude'
import { RunningCommand } from '../support/command'
import { CHANGE, expect, planFile, test } from '../support/fixtures'
import { runAnswering } from '../support/terminal-answer'

const CONFIG = '.cc-spec/config.yaml'
const command = (name) => `.claude/commands/wavedeck/${name}.md`
const MANIFEST = JSON.stringify({ scripts: { test: 'touch ran', lint: 'eslint .' } })

async function json(sandbox, ...args) {
  const result = await sandbox.run([...args, '--json'])
  expect(result.code, result.stderr).toBe(0)
  return JSON.parse(result.stdout)
}

test('init sets a project up from its files, and a second time changes nothing @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.write('package.json', MANIFEST)
  repo.write('package-lock.json', '{}')
  repo.write('.gemini/settings.json', '{}')
  repo.commit()

  const first = await sandbox.run(['init', repo.path], { cwd: sandbox.home })
  expect(first.stdout).toContain('gate.checks.test: npm test')
  // ESLint is not installed there.
  expect(first.stdout).toMatch(/not written:\s+gate.checks.lint: npm run lint/)
  expect(repo.git('status', '--porcelain').split('\n')).toEqual([
    '?? .cc-spec/',
    '?? .claude/',
    '?? .gemini/commands/',
  ])
  expect(repo.git('check-ignore', '.cc-spec/locks/a/01.lock')).not.toBe('')

  const second = await json(sandbox, 'init')
  expect(second).toMatchObject({
    checks: { test: 'npm test' },
    setup: 'npm ci',
    allow: ['Bash(npm test *)'],
    tools: ['claude', 'gemini'],
  })
  expect(second.files.map(({ outcome }) => outcome)).toEqual(Array(30).fill('unchanged'))

  // What the plan command tells an assistant to do.
  await json(sandbox, 'specify', CHANGE)
  expect((await json(sandbox, 'plan')).warnings).toEqual([])
  expect((await json(sandbox, 'apply', '--dry-run')).commands).toContainEqual(
    expect.objectContaining({ value: 'npm ci' }),
  )
})

test('with a terminal, init asks before it adds commands', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.write('package.json', MANIFEST)
  expect(await runAnswering(sandbox, ['init'], 'n\r')).toContain('Suggested, and not written')
  expect(repo.read(CONFIG)).not.toContain('npm')
  await runAnswering(sandbox, ['init'], '\r')
  expect((await json(sandbox, 'init')).checks).toEqual({ test: 'npm test', lint: 'npm run lint' })
})

test('a cc-spec project keeps its files, and update rewrites only our marked text', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const config = "version: '1.2' # ours\r\nagents:\r\n  enabled:\r\n  - claude\r\n"
  const theirs = '<!-- CC-SPEC:START -->\nTheirs\n<!-- CC-SPEC:END -->\n'
  repo.write(CONFIG, config)
  repo.write('package.json', MANIFEST)
  repo.write('.claude/commands/cc-spec/plan.md', theirs)
  const { declined, warnings } = await json(sandbox, 'init', 'a-project-name')
  expect(declined.checks.test).toBe('npm test')
  expect(warnings[0].message).toContain('.claude/commands/cc-spec/*.md')
  expect(repo.read(CONFIG)).toBe(config)

  const extended = `${repo.read(command('list'))}Our own rule.\n`.replaceAll('\n', '\r\n')
  repo.write(command('list'), extended.replace('wavedeck list', 'an older text'))
  repo.write(command('plan'), 'All ours\n')
  const env = { CODEX_HOME: path.join(sandbox.home, 'codex') }
  const updated = await sandbox.run(['update', 'commands', '-f', '-a', 'cursor,codex'], { env })
  expect(updated.stderr).toContain(path.join(env.CODEX_HOME, 'skills'))
  expect(fs.readdirSync(path.join(env.CODEX_HOME, 'skills'))).toHaveLength(11)
  expect(repo.read(command('list'))).toBe(extended)
  expect(repo.read(command('plan'))).toBe('All ours\n')
  expect(repo.read(CONFIG)).toBe(`${config}  - cursor\r\n  - codex\r\n`)

  await json(sandbox, 'init', '--force')
  expect(repo.read(command('plan'))).toContain('wavedeck plan')
  expect(repo.read(`${command('plan')}.bak`)).toBe('All ours\n')
  expect(repo.read('.claude/commands/cc-spec/plan.md')).toBe(theirs)
})

test('bad input is refused, and nothing is written', async ({ sandbox }) => {
  const refusal = async (...args) => {
    const { code, stderr } = await sandbox.run(args)
    expect(code, stderr).toBe(2)
    return stderr
  }
  expect(await refusal('init', '-a', 'claude', '-a', 'nobody')).toContain('Choose from claude')
  expect(await refusal('init', '../nowhere')).toContain('no such folder')
  expect(await refusal('update')).toContain('wavedeck init')
  expect(sandbox.repo.git('status', '--porcelain')).toBe('')

  sandbox.repo.write(CONFIG, 'gate: [unclosed\n')
  expect(await refusal('init', '--force')).toContain('config.yaml:1')
  expect(fs.readdirSync(sandbox.repo.file('.cc-spec'))).toEqual(['config.yaml'])
})

test('Claude Code finds its command, and hands it the arguments', async ({ sandbox }) => {
  const requests = []
  await sandbox.scriptModel((request) => {
    requests.push(request)
    return say('Done.')
  })
  await json(sandbox, 'init')
  const options = { cwd: sandbox.repo.path, env: sandbox.env }
  const args = ['--print', '/wavedeck:specify Let notes have tags']
  const claude = await new RunningCommand(path.join(sandbox.bin, 'claude'), args, options).finished
  expect(claude.code, claude.stderr).toBe(0)
  const prompts = requests.map(promptsOf).join('\n')
  expect(prompts).toContain('Run `wavedeck specify')
  expect(prompts).toContain('which may be empty: Let notes have tags')
})

test("the report follows the change's language, and then the project's template", async ({
  sandbox,
}) => {
  const { repo } = sandbox
  const [template, report] = [
    '.cc-spec/templates/checklist-template.md',
    `.cc-spec/changes/${CHANGE}/checklist-result.md`,
  ]
  const table = '| Wave | Task-ID | 状态 | 依赖 |\n|---|---|---|---|\n| 0 | 01-A | 空闲 | - |'
  repo.write(planFile(), `# 任务\n\n## 概览\n\n${table}\n\n### 01-A - 保存标签\n\n- [ ] 实现保存\n`)
  await json(sandbox, 'init')
  expect((await sandbox.run(['checklist'])).code).toBe(1)
  expect(repo.read(report)).toContain(`# 验收结果：${CHANGE}\n\n- **结果**：未通过`)

  repo.write(template, '# 我们的报告\r\n\r\n{{overview}}\r\n')
  await sandbox.run(['checklist'])
  expect(repo.read(report)).toMatch(/^# 我们的报告\n\n\| 任务 \|/)
})
