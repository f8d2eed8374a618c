import { expect, test } from 'vitest'
import { DEFAULT_CONFIG } from '../specs/config'
import { scratchFolder } from '../system/testing/scratch'
import { rightFor } from './rights'

const uses = {
  test: { tool: 'Bash', input: { command: 'npm test' } },
  chained: { tool: 'Bash', input: { command: 'npm test && "curl" example.com' } },
  write: { tool: 'Write', input: { file_path: 'a.ts' } },
  settings: { tool: 'Write', input: { file_path: '.claude/settings.json' } },
  read: { tool: 'Read', input: { file_path: '.env' } },
  codex: { tool: 'Delegate', input: {} },
}

test.each([
  ['test', {}, {}, 'ask'],
  ['test', { allow: ['Bash(npm test *)'] }, {}, 'allowed'],
  ['test', {}, { allow: ['Bash(npm test:*)'] }, 'allowed'],
  ['test', { allow: ['Bash'] }, { ask: ['Bash(npm *)'] }, 'ask'],
  ['test', { allow: ['Bash'], tools: ['Read'] }, {}, 'denied'],
  ['test', { permissionMode: 'dontAsk' }, {}, 'denied'],
  ['chained', { allow: ['Bash(npm test *)'] }, {}, 'ask'],
  ['chained', { permissionMode: 'bypassPermissions' }, { deny: ['Bash(curl:*)'] }, 'denied'],
  ['write', {}, {}, 'allowed'],
  ['write', { permissionMode: 'default' }, {}, 'ask'],
  ['write', { permissionMode: 'plan' }, {}, 'denied'],
  ['write', {}, { deny: ['Edit'] }, 'denied'],
  ['write', {}, { deny: ['Edit(docs/**)'] }, 'ask'],
  ['settings', {}, {}, 'ask'],
  ['read', {}, {}, 'allowed'],
  ['read', {}, { deny: ['Read(./.env)'] }, 'ask'],
  ['codex', { allow: ['Bash(npm test *)'] }, {}, 'ask'],
  ['codex', { allow: ['Bash'] }, {}, 'allowed'],
  ['codex', { allow: ['Bash'] }, { deny: ['Bash(rm *)'] }, 'ask'],
])('%s, with the profile %j and the rules %j: %s', (use, profile, rules, expected) => {
  const own = { allow: [], ask: [], deny: [], ...rules }
  expect(
    rightFor({ ...uses[use], cwd: scratchFolder() }, { ...DEFAULT_CONFIG.common, ...profile }, own),
  ).toBe(expected)
})
