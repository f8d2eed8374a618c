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

const COMMIT = `git add -A && git commit -m "$(cat <<'EOF'\nAdd tags; it's (nearly) done\n\nSee a|b.\nEOF\n)"`

test("the agent's own suggestions are proposed, and cover a chain with another message", () => {
  const rules = ['Bash(git add *)', 'Bash(git commit *)']
  expect(ruleFor(bash(COMMIT, rules))).toBe(rules.join('\n'))
  const covered = [
    COMMIT,
    'git commit -m "Fix a & b (again)"',
    "git add . ; git commit -m 'Costs $(5)' 2>&1 | tail -3",
    'git add -A && git diff --cached --stat | grep -v "lock" && git status -s',
    'CI=1 git add a',
    'cd tmp && git add a >/dev/null',
  ]
  expect(covered.filter((command) => !isCovered(bash(command), rules))).toEqual([])
  const others = [
    `${COMMIT} && git push`,
    COMMIT.replace("'EOF'", 'EOF'),
    COMMIT.replace('See a|b.', 'EOF\nrm x'),
    'git commit -m "$(rm x)"',
    "git add a # '\nrm x\n'",
    'git add a & rm x',
    'git add a | tail /etc/passwd',
    'git add a | sort -o x',
    'git add a >/dev/nullx',
    'cd .. && git add a',
    'echo hello',
    'PATH=. git add a',
    'git add a && git diff --output=x',
    'git add a | grep root /etc/passwd',
  ]
  expect(others.filter((command) => isCovered(bash(command), rules))).toEqual([])
})

test('a command that no suggestion names gets a rule too, so the same line never asks again', () => {
  expect(ruleFor(bash('npm test && make', ['Bash(npm test *)']))).toBe(
    'Bash(npm test *)\nBash(make)',
  )
})

test.each([
  ['make && make install | tail -1', 'Bash(make)\nBash(make install)'],
  [COMMIT, 'Bash(git add -A)\nBash(git commit *)'],
  ['make > log', 'Bash(make > log)'],
  ['cat > a <<EOF\ntext\nEOF', null],
  ['rm *', null],
])('with no suggestion, %j gets the rule %j', (command, rule) => {
  expect(ruleFor(bash(command))).toBe(rule)
  expect(isCovered(bash(command), rule?.split('\n') ?? [])).toBe(rule !== null)
})

test('a rule for a folder covers that folder alone', () => {
  const [cwd, outside] = [scratchFolder(), scratchFolder()]
  fs.mkdirSync(path.join(cwd, 'docs'))
  const use = (tool, file) => ({ tool, input: { file_path: file }, cwd })
  const rules = ['Edit(docs/**)', `Read(/${outside}/**)`]
  expect(ruleFor({ ...use('Read', `${outside}/a`), suggested: [rules[1]] })).toBe(rules[1])
  const uses = [
    use('Write', 'docs/a.md'),
    use('Read', `${outside}/b/c`),
    use('Write', 'src/a.ts'),
    use('Write', `${outside}/a`),
  ]
  expect(uses.map((each) => isCovered(each, rules))).toEqual([true, true, false, false])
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
