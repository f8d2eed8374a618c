import { expect, test } from 'vitest'
import { DEFAULT_CONFIG } from '../../specs/config'
import { accessOf, commandsOf } from './access'

test.each([
  [{}, true, true],
  [{ permissionMode: 'auto' }, true, true],
  [{ permissionMode: 'manual' }, false, true],
  [{ permissionMode: 'dontAsk', allow: ['Edit'] }, true, true],
  [{ permissionMode: 'default', allow: ['Edit(docs/**)', 'WebFetch'] }, false, true],
  [{ permissionMode: 'plan', allow: ['Edit', 'Bash'] }, false, false],
  [{ tools: ['Read'], allow: ['Bash'] }, false, false],
  [{ tools: ['Read', 'Edit'], permissionMode: 'bypassPermissions' }, true, false],
])('%j edits unasked: %s, and has a shell: %s', (profile, edit, hasShell) => {
  const access = accessOf({ ...DEFAULT_CONFIG.common, ...profile })
  expect(access).toMatchObject({ unrestricted: false, edit, hasShell })
})

test('a rule gives the patterns of its commands', () => {
  const rules = ['Bash(npm test:*)', 'Bash(make)', 'Edit(./**)', 'Bash']
  expect(rules.flatMap(commandsOf)).toEqual(['npm test', 'npm test *', 'make', '*'])
})
