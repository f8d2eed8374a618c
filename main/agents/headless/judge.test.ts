import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { DEFAULT_CONFIG } from '../../specs/config'
import { scratchFolder } from '../../system/testing/scratch'
import { requestFor } from '../acp/tool-call'
import { judge } from './judge'

const edit = (...files) => ({ kind: 'edit', locations: files.map((file) => ({ path: file })) })
const read = (file) => ({ kind: 'read', rawInput: { path: file } })
const run = (command, more = {}) => ({ kind: 'execute', rawInput: { command, ...more } })
const mode = (permissionMode, ...allow) => ({ permissionMode, allow })
const TESTS = mode('acceptEdits', 'Bash(npm test *)')

function decide(call, profile, rights = {}) {
  const root = scratchFolder()
  const cwd = path.join(root, 'worktree')
  fs.mkdirSync(path.join(cwd, '.agent'), { recursive: true })
  fs.mkdirSync(path.join(cwd, 'docs'))
  fs.symlinkSync(root, path.join(cwd, 'out'))
  fs.symlinkSync('.agent', path.join(cwd, 'alias'))
  return judge(requestFor({ toolCallId: '1', title: 'npm test', ...call }), {
    cwd,
    taskFile: path.join(cwd, '.wavedeck/task.md'),
    profile: { ...DEFAULT_CONFIG.common, ...profile },
    guarded: ['.agent'],
    unreadable: [path.join(fs.realpathSync(root), 'sealed')],
    isEnclosed: false,
    ...rights,
  }).kind
}

test.each([
  ['an edit of the worktree', edit('a.txt', 'new/b.txt'), {}, 'allow'],
  ['an edit of which one file lies outside', edit('a.txt', '/etc/hosts'), {}, 'ask'],
  ['an edit through a link', edit('out/a.txt'), {}, 'ask'],
  ['an edit that climbs after a link', edit('out/../a.txt'), {}, 'ask'],
  ['an edit that names no file', edit(), {}, 'ask'],
  ['an edit of Git', edit('.git'), {}, 'ask'],
  ['an edit of its settings', edit('.agent/rules'), mode('default', 'Edit(./**)'), 'ask'],
  ['the same through a link', edit('alias/rules'), {}, 'ask'],
  ['an edit by hand', edit('a.txt'), mode('default'), 'ask'],
  ['an edit under a rule', edit('docs/a.md'), mode('default', 'Edit(docs/**)'), 'allow'],
  ['an edit in plan mode', edit('a.txt'), mode('plan', 'Edit'), 'deny'],
  ['a tick in plan mode', edit('.wavedeck/task.md'), mode('plan'), 'allow'],
  ['a read of the worktree', read('a.txt'), mode('plan'), 'allow'],
  ['a read elsewhere', read('/etc/hosts'), {}, 'ask'],
  ['a read of sealed tests', read('out/sealed/a'), mode('bypassPermissions'), 'deny'],
  ['a command', run('make'), {}, 'ask'],
  ['a command with nobody to ask', run('make'), mode('dontAsk'), 'deny'],
  ['a command when all is allowed', run('make'), mode('bypassPermissions'), 'allow'],
  ['a command with no shell', run('make'), { tools: ['Edit'], allow: ['Bash'] }, 'deny'],
  ['a command under a rule', run('npm test -- a | tail -5'), TESTS, 'allow'],
  ['the same as words for a shell', run(['bash', '-lc', 'npm test']), TESTS, 'allow'],
  ['the same with another after it', run('npm test; rm -r ~'), TESTS, 'ask'],
  ['the same in another folder', run('npm test', { cwd: '/' }), TESTS, 'ask'],
  ['a command that has only a title', { kind: 'execute' }, TESTS, 'ask'],
  ['a tool by its name', { name: 'search' }, mode('default', 'search'), 'allow'],
  ['a tool whose title is a rule', { title: 'search' }, mode('default', 'search'), 'ask'],
])('%s', (_name, call, profile, expected) => {
  expect(decide(call, profile)).toBe(expected)
})

test('nobody is asked for an edit that only the sandbox can allow', () => {
  expect(decide(edit('/etc/hosts'), {}, { isEnclosed: true })).toBe('allow')
  expect(decide(edit('/etc/hosts', '.agent/rules'), {}, { isEnclosed: true })).toBe('ask')
  expect(decide(edit('out/worktree/.agent/rules'), {}, { isEnclosed: true })).toBe('ask')
})

test('a program that is wholly in the sandbox runs commands unasked, unless its edits are asked for', () => {
  expect(decide(run('make'), {}, { isEnclosed: true })).toBe('allow')
  expect(decide(run('make'), mode('default'), { isEnclosed: true })).toBe('ask')
})
