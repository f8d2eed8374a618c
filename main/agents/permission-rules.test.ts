import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '../system/testing/scratch'
import { isCovered, ruleFor } from './permission-rules'

const bash = (command: string, suggested: string[] = []) => ({
  tool: 'Bash',
  input: { command },
  cwd: '/',
  suggested,
})

test('a prefix covers the same command with other arguments, and nothing that is chained to it', () => {
  const rules = [ruleFor(bash('npm test -- a', ['Bash(npm test *)']))]
  expect(rules).toEqual(['Bash(npm test *)'])
  expect(['npm test', 'npm test -- b'].map((command) => isCovered(bash(command), rules))).toEqual([
    true,
    true,
  ])

  const others = [
    'npm testing',
    'npm test; rm x',
    'npm test && rm x',
    'npm test $(rm x)',
    'npm test `rm x`',
    'npm test > x',
    'npm test\nrm x',
    'npm test | sh',
  ]
  expect(others.filter((command) => isCovered(bash(command), rules))).toEqual([])
})

test('allowing one script does not allow the others', () => {
  expect(ruleFor(bash('npm run migrate', ['Bash(npm run *)']))).toBe('Bash(npm run migrate)')
})

test('a compound command is allowed only as it is', () => {
  const use = bash('make && make install', ['Bash(make *)'])
  expect(ruleFor(use)).toBe('Bash(make && make install)')
  expect(isCovered(use, [ruleFor(use)])).toBe(true)
  expect(isCovered(bash('make && make install && rm x'), [ruleFor(use)])).toBe(false)
  expect(ruleFor(bash('rm *'))).toBeNull()
})

test("edits in a worktree are one rule, which covers neither a link out of it nor the agent's own settings", () => {
  const [cwd, outside] = [scratchFolder(), scratchFolder()]
  fs.symlinkSync(outside, path.join(cwd, 'link'))
  const write = (file: string) => ({
    tool: 'Write',
    input: { file_path: path.resolve(cwd, file) },
    cwd,
  })
  const rules = [ruleFor(write('src/a.ts'))]

  expect(isCovered({ ...write('b.ts'), tool: 'Edit' }, rules)).toBe(true)
  const others = ['../x', 'link/x', '.claude/settings.json', '.git', 'sub/.Claude/x']
  expect(others.filter((file) => isCovered(write(file), rules))).toEqual([])
})

test('a fetch is allowed by its host, and a plan never in advance', () => {
  const fetch = (url: string) => ({ tool: 'WebFetch', input: { url }, cwd: '/' })
  const rules = [ruleFor(fetch('https://example.com/a'))]
  expect(isCovered(fetch('https://example.com/b'), rules)).toBe(true)
  expect(isCovered(fetch('https://example.com@example.org/'), rules)).toBe(false)
  expect(ruleFor({ tool: 'ExitPlanMode', input: {}, cwd: '/' })).toBeNull()
})
