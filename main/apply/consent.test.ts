import path from 'node:path'
import { expect, test } from 'vitest'
import { readConfig } from '../specs/config'
import { readPlan } from '../specs/plan/file'
import { planWithSection, scratchProject } from '../specs/testing/fixtures'
import { scratchFolder } from '../system/testing/scratch'
import { Approvals, consentItems } from './consent'

function itemsOf(config, section = '- [ ] Do it') {
  const project = scratchProject()
  project.write('.cc-spec/config.yaml', config)
  project.write('.cc-spec/changes/tags/tasks.md', planWithSection(section))
  const items = consentItems(readConfig(project.root), readPlan(project.root, 'tags'))
  return items.map(({ kind, value }) => `${kind}: ${value}`)
}

test('a project that configures nothing needs no consent', () => {
  expect(itemsOf('')).toEqual([])
})

test('everything that the repository can run or permit is listed, once', () => {
  const config = `
agents: { default: mine, custom: { mine: { command: [node, my agent.js] }, idle: { command: [idle] } } }
worktree: { copy: [.env], setup: npm ci }
gate: { checks: { test: npm test, again: npm test } }
subagent:
  profiles:
    bold: { permissionMode: bypassPermissions, allow: ["Bash(make *)"] }
    unused: { allow: [WebFetch] }`
  expect(itemsOf(config, '**Profile**: bold\n\n- [ ] Builds (verify: `make`)')).toEqual([
    'agent: node "my agent.js"',
    'copy: .env',
    'setup: npm ci',
    'check: npm test',
    'verify: make',
    'allow: Bash(make *)',
    'permission_mode: bypassPermissions',
  ])
})

test('taking an ACP agent out of the sandbox needs an approval of its own', () => {
  const custom = (more) =>
    `agents: { default: mine, custom: { mine: { command: [mine], protocol: acp, ${more} } } }`
  expect(itemsOf(custom(''))).toEqual(['agent: mine'])
  expect(itemsOf(custom('sandbox: false'))).toEqual(['agent: mine', 'unsandboxed: mine'])
  expect(itemsOf('agents: { default: kimi }')).toEqual(['agent: kimi'])
  expect(itemsOf('agents: { default: kimi, sandbox: false }')).toContain('unsandboxed: kimi')
})

test('an approval outlasts a restart and a rename, but not a change of command', () => {
  const file = path.join(scratchFolder(), 'consent.json')
  const item = { kind: 'check', source: 'test', value: 'npm test' }
  new Approvals(file).grant([item])
  const approvals = new Approvals(file)
  expect(approvals.has({ ...item, source: 'renamed' })).toBe(true)
  expect(approvals.has({ ...item, value: 'npm test && make' })).toBe(false)
  expect(approvals.has({ ...item, kind: 'setup' })).toBe(false)
})
