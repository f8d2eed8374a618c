import fs from 'node:fs'
import { version } from '../../package.json'
import { CHANGE, expect, test } from '../support/fixtures'

const TASKS = [
  { id: 'STORE', wave: 0, status: 'completed', items: ['[x] Implement saving', '[-] Lint'] },
  {
    id: 'PICKER',
    wave: 1,
    name: '选择标签',
    dependencies: ['STORE'],
    items: ['[x] Implement picking', '[x] Unit tests pass', 'Tests cover undo'],
  },
]

test('list tasks and --dry-run show the plan, and write nothing', async ({ sandbox }) => {
  const { repo } = sandbox
  repo.plan(TASKS, { config: { gate: { checks: { test: 'touch ran' } } } })

  const listed = await sandbox.run(['list', 'tasks', '-c', CHANGE, '--json'])
  const [, picker] = JSON.parse(listed.stdout)
  expect(picker).toMatchObject({ id: 'PICKER', name: '选择标签', wave: 1, status: 'pending' })
  expect(picker.dependencies).toEqual(['STORE'])
  expect(picker.checklist[2]).toMatchObject({ text: 'Tests cover undo', checked: false })

  const table = await sandbox.run(['list', 'tasks', '--status', 'pending'])
  expect(table.stdout).toMatch(/^Wave.*\n1 +PICKER +pending +2\/3 +STORE +选择标签\n$/)

  const dry = await sandbox.run(['apply', CHANGE, '--dry-run'])
  expect(dry.stdout).toMatch(/^Would run 1 of 2 tasks[^]*PICKER[^]*touch ran/)
  expect([listed.code, table.code, dry.code]).toEqual([0, 0, 0])
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
  expect(repo.git('branch')).toBe('* main')
  expect(fs.existsSync(sandbox.wavedeckHome)).toBe(false)
})

test('checklist passes only if every task does, and writes its report @quick', async ({
  sandbox,
}) => {
  const { repo } = sandbox
  repo.plan(TASKS)
  const failed = await sandbox.run(['checklist', CHANGE, '--json'])
  const result = JSON.parse(failed.stdout)
  expect([failed.code, result.passed, result.threshold]).toEqual([1, false, 80])
  const picker = (30 * 100 + 25 * 50) / 55
  expect(result.score).toBeCloseTo((100 + picker) / 2, 0)
  expect(result.tasks[1]).toMatchObject({
    id: 'PICKER',
    passed: false,
    score: expect.closeTo(picker, 0),
    dimensions: { functionality: 100, code_quality: null, test_coverage: 50, documentation: null },
  })
  expect(repo.read(`.cc-spec/changes/${CHANGE}/checklist-result.md`)).toContain('Tests cover undo')

  const passed = await sandbox.run(['checklist', CHANGE, '--threshold', '75'])
  expect([passed.code, passed.stdout]).toEqual([0, expect.stringContaining(`${CHANGE} passes`)])
})

test('--help and --version work outside a repository', async ({ sandbox }) => {
  const outside = { cwd: sandbox.home }
  const help = await sandbox.run(['--help'], outside)
  expect(help.stdout).toMatch(/apply[^]*checklist[^]*list[^]*serve[^]*demo[^]*Exit codes/)
  expect(help.code).toBe(0)
  expect(await sandbox.run(['--version'], outside)).toMatchObject({
    code: 0,
    stdout: `${version}\n`,
  })
})

test('bad usage exits with 2 and names what is wrong', async ({ sandbox }) => {
  sandbox.repo.plan(TASKS)
  for (const args of [
    '--bogus',
    'aply',
    'apply --bogus',
    'apply -c 0',
    'apply ../up',
    'apply gone',
  ]) {
    const words = args.split(' ')
    const { code, stdout, stderr } = await sandbox.run(words)
    expect([code, stdout], args).toEqual([2, ''])
    expect(stderr).toContain(words.at(-1))
  }
})
