import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { readConfig } from '../../specs/config'
import { templateWithChecksum } from '../../specs/templates'
import { english } from '../../system/testing/english'
import { scratchFolder, writeFile } from '../../system/testing/scratch'
import { applySetup, proposeSetup } from './init'
import { applyUpdate } from './update'

const CONFIG = '.cc-spec/config.yaml'
const NOTHING = { checks: {}, setup: null, tools: [], language: null, force: false }

function projectWith(files: Record<string, string>) {
  const [root, home] = [scratchFolder(), scratchFolder()]
  for (const [name, text] of Object.entries(files)) writeFile(path.join(root, name), text)
  const checkout = { folder: root, environment: { HOME: home } }
  const defaults = { target: 'agents', addTools: [], templates: false, force: false } as const
  return {
    root,
    home,
    read: (name) => fs.readFileSync(path.join(root, name), 'utf8'),
    init: (request = {}) => applySetup(checkout, { ...NOTHING, ...request }),
    update: (request) =>
      applyUpdate(checkout, readConfig(root), { ...defaults, addTools: [], ...request }),
  }
}

test('a new configuration holds what was chosen, whatever its text', () => {
  const project = projectWith({})
  const checks = { 'a: b': 'echo "#1"\nexit 0', yes: 'no' }
  project.init({ checks: { ...checks, blank: ' ' }, setup: "it's", language: 'zh' })
  const { gate, worktree, language, warnings } = readConfig(project.root)
  expect([gate.checks, worktree.setup, language, warnings]).toEqual([checks, "it's", 'zh', []])
  expect(project.read('.cc-spec/templates/plan-template.md')).toBe(
    templateWithChecksum('plan', 'zh'),
  )
})

test('the proposal is what is configured, and else what is found', () => {
  const files = { 'go.mod': '', 'go.sum': '', '.cursor/rules': '', '.github/workflows/ci.yml': '' }
  expect(proposeSetup(projectWith(files).root)).toMatchObject({
    checks: { test: 'go test ./...' },
    setup: 'go mod download',
    tools: ['claude', 'cursor'],
  })
  const config = 'agents: { enabled: [Gemini, codex, amp] }\nworktree: { setup: "" }\n'
  const { root } = projectWith({ ...files, [CONFIG]: `${config}gate: { checks: { all: make } }` })
  const { checks, setup, tools } = proposeSetup(root)
  expect([checks, setup, tools]).toEqual([{ all: 'make' }, null, ['gemini']])
})

test('values are kept and gaps filled; force saves what it replaces', () => {
  const before = '\ufeff# Ours\r\ngate:\r\n    checks:\r\n        test: make  # slow\r\n'
  const project = projectWith({ [CONFIG]: before })
  const checks = { test: 'npm test', lint: 'npm run lint' }
  expect(english(project.init({ checks }).files[0].note)).toContain('gate.checks.test')
  const filled = `${before}        lint: "npm run lint"\r\nsubagent:\r\n  common:\r\n    allow: ["Bash(npm run lint *)"]\r\n`
  expect(project.read(CONFIG)).toBe(filled)

  project.init({ checks, force: true })
  expect(project.read(CONFIG)).toContain('test: "npm test"  # slow\r\n')
  expect(project.read(`${CONFIG}.bak`)).toBe(filled)
})

test.each([
  ['agents:\n  enabled: [ amp ] # ours\n', 'agents:\n  enabled: [ amp, qwen ] # ours\n'],
  ['agents:\n  enabled:\n  - amp # ours\n', 'agents:\n  enabled:\n  - amp # ours\n  - qwen\n'],
  ['agents:\n  enabled: []\n', 'agents:\n  enabled: [qwen]\n'],
  ['agents: { enabled: [amp] }\n', 'agents: { enabled: [ amp, qwen ] }\n'],
  ['agents:\n  enabled: Qwen Code\n', 'agents:\n  enabled: Qwen Code\n'],
  ['agent: cursor\n', 'agent: cursor\nagents:\n  enabled: [cursor, qwen]\n'],
  ['# Ours\n', '# Ours\nagents:\n  enabled: [claude, qwen]\n'],
])('a tool is added to %j', (before, after) => {
  const project = projectWith({ [CONFIG]: before })
  project.update({ addTools: ['qwen'] })
  expect(project.read(CONFIG)).toBe(after)
})

test.each([
  ['version: 1.3\n', 'updated'],
  ['subagent:\n  common:\n  profiles:\n    quick: { model: haiku }\n', 'updated'],
  ['subagent:\n  max_concurrent: 9\n  common:\n    permissionMode: plan\n', 'updated'],
  ['base: &base { model: opus }\nsubagent:\n  common: *base\n', 'kept'],
  ['base: &base\n  common: { model: opus }\nsubagent:\n  <<: *base\n', 'kept'],
])('updating subagent changes no behaviour of %j', (text, outcome) => {
  const project = projectWith({ [CONFIG]: text })
  const before = readConfig(project.root)
  expect(project.update({ target: 'subagent' }).files).toMatchObject([{ outcome }])
  expect(readConfig(project.root)).toEqual(before)
})

test('only templates that nobody edited are refreshed', () => {
  const seal = createHash('sha256').update('Old\n').digest('hex').slice(0, 12)
  const [plan, spec] = ['plan', 'spec'].map((name) => `.cc-spec/templates/${name}-template.md`)
  const project = projectWith({
    [plan]: `<!-- wavedeck:${seal} -->\r\nOld\r\n`,
    [spec]: `<!-- wavedeck:${seal} -->\nOurs\n`,
  })
  const { files } = project.update({ templates: true })
  expect(files.map(({ outcome }) => outcome).join(' ')).toMatch(/^kept updated( created){4}$/)
  expect(project.read(plan)).toBe(templateWithChecksum('plan', 'en').replaceAll('\n', '\r\n'))

  project.update({ templates: true, force: true })
  expect(project.read(spec)).toBe(templateWithChecksum('spec', 'en'))
  expect(project.read(`${spec}.bak`)).toContain('Ours')
})

test('nothing is written through a link, or where a file stands in for a folder', () => {
  const project = projectWith({ '.cursor': 'A file', '.qwen/commands/wavedeck/x': '', own: 'Ours' })
  fs.symlinkSync(project.home, path.join(project.root, '.claude'))
  fs.symlinkSync(path.join(project.home, 'gone'), path.join(project.root, '.gemini'))
  fs.symlinkSync('../../../own', path.join(project.root, '.qwen/commands/wavedeck/list.md'))
  const { files } = project.init({ tools: ['claude', 'gemini', 'cursor', 'qwen'], force: true })
  expect(files.filter(({ outcome }) => outcome === 'kept')).toHaveLength(34)
  expect(fs.readdirSync(project.home)).toEqual([])
  expect(project.read('own')).toBe('Ours')
})

test("a repository cannot have Codex's files written", () => {
  const project = projectWith({ [CONFIG]: 'agents:\n  enabled: [codex]\n' })
  expect(english(project.update({ target: 'all' }).warnings[0].remedy)).toContain('update -a codex')
  project.init(proposeSetup(project.root))
  expect(fs.readdirSync(project.home)).toEqual([])
})

test('what is removed or changed in a reopened set-up is so in the project, beside outside edits', () => {
  const { root, read, init } = projectWith({})
  const checks = { test: 'make test', lint: 'make lint', types: 'tsc' }
  init({ checks, setup: 'make', tools: ['claude', 'cursor'], language: 'zh' })
  const was = proposeSetup(root)
  const own = '.cursor/commands/wavedeck-plan.md'
  writeFile(path.join(root, own), `${read(own)}Mine\n`)
  writeFile(path.join(root, CONFIG), read(CONFIG).replace('types: tsc', 'docs: mkdocs'))

  const edited = { checks: { test: 'make check', types: 'tsc' }, tools: ['claude'] }
  const { files } = init({ ...edited, was })
  expect(proposeSetup(root)).toMatchObject({ setup: null, language: null, tools: ['claude'] })
  expect(readConfig(root).gate.checks).toEqual({ test: 'make check', docs: 'mkdocs' })
  expect(fs.readdirSync(path.join(root, '.cursor/commands'))).toEqual(['wavedeck-plan.md'])
  expect(files[0]).toMatchObject({ path: CONFIG, outcome: 'updated' })

  expect(() => init({ ...was, checks: { test: 'mine' }, was })).toThrow('changed to "make check"')
})

test('checks that are all removed are not detected again', () => {
  const { root, init } = projectWith({ 'package.json': '{ "scripts": { "test": "node --test" } }' })
  const was = proposeSetup(root)
  expect(was.checks).toHaveProperty('test')
  init({ was })
  expect(proposeSetup(root)).toMatchObject({ checks: {}, setup: null, tools: [] })
})
