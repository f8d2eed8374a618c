import { expect, test } from 'vitest'
import { scratchProject } from '../testing/fixtures'
import { readConfig } from '.'
import { configFields } from './keys'
import { listSettings, setSettings, settingKeys } from './settings'

test.each([
  ['supervisor.enabled', { kind: 'flag', default: false }],
  ['scoring.pass_threshold', { kind: 'number', default: 80 }],
  ['subagent.schedule', { kind: 'choice', choices: ['waves', 'eager'], default: 'waves' }],
  ['worktree.copy', { kind: 'list', default: [] }],
  ['agents.custom.*.command', { kind: 'list', default: null }],
  ['gate.checks.*', { kind: 'text', default: null }],
])('the schema says what %s takes', (pattern, expected) => {
  expect(settingKeys().find((key) => key.pattern === pattern)).toMatchObject(expected)
})

test('every declared key is listed, with help in both languages', () => {
  const keys = settingKeys()
  const isListed = (path) => keys.some(({ pattern }) => `${pattern}.`.startsWith(`${path}.`))
  expect(configFields.keys.filter(({ path, section }) => section && !isListed(path))).toEqual([])
  for (const { pattern, help, collectionHelp } of keys) {
    expect(help.zh.about, pattern).toMatch(/\p{Script=Han}/u)
    expect(collectionHelp !== undefined, pattern).toBe(pattern.includes('*'))
  }
})

test('a key that an older one stands in for lists what is in force', () => {
  const project = scratchProject()
  project.write('.cc-spec/config.yaml', 'checklist: { pass_threshold: 70 }\n')
  const expected = { key: 'scoring.pass_threshold', value: 70, isSet: false }
  expect(listSettings(project.root)).toContainEqual(expected)
})

test('a name may have dots', () => {
  const { root } = scratchProject()
  setSettings(root, { 'gate.checks.test.unit': 'make', 'subagent.profiles.v4.5.model': 'opus' })
  expect(readConfig(root)).toMatchObject({
    gate: { checks: { 'test.unit': 'make' } },
    profiles: { 'v4.5': { model: 'opus' } },
  })
  setSettings(root, { 'subagent.profiles.v4.5': null })
  expect(readConfig(root).profiles).toEqual({})
})
