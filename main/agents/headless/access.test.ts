import { expect, test } from 'vitest'
import { DEFAULT_CONFIG } from '../../specs/config'
import { accessOf } from './access'

test.each([
  [{}, true, []],
  [{ permissionMode: 'auto' }, true, []],
  [{ permissionMode: 'manual' }, false, []],
  [{ permissionMode: 'dontAsk', allow: ['Edit', 'Bash'] }, true, ['*']],
  [{ permissionMode: 'default', allow: ['Edit(docs/**)', 'WebFetch'] }, false, []],
  [{ permissionMode: 'plan', allow: ['Edit', 'Bash'] }, false, []],
  [{ allow: ['Bash(npm test:*)', 'Bash(make)'] }, true, ['npm test', 'npm test *', 'make']],
  [{ tools: ['Read'], allow: ['Bash'] }, false, []],
  [{ tools: ['Read', 'Edit'], permissionMode: 'bypassPermissions' }, true, []],
])('%j may edit: %s, and run %j', (profile, edit, commands) => {
  const access = accessOf({ ...DEFAULT_CONFIG.common, ...profile })
  expect(access).toEqual({ unrestricted: false, edit, commands })
})

test("the project's rules add commands, and nothing else", () => {
  const profile = { ...DEFAULT_CONFIG.common, permissionMode: 'default' as const }
  const access = accessOf(profile, ['Bash(make)', 'Edit(./**)'])
  expect(access).toEqual({ unrestricted: false, edit: false, commands: ['make'] })
})
