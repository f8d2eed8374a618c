import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { configFile } from '../paths'
import { readConfig } from '.'
import { updateConfig } from './settings'

function switchOn(text) {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'wd-'))
  onTestFinished(() => fs.rmSync(root, { recursive: true }))
  fs.mkdirSync(path.dirname(configFile(root)))
  if (text !== undefined) fs.writeFileSync(configFile(root), text)
  updateConfig(root, { supervisor: { enabled: true } })
  expect(readConfig(root).supervisor.enabled).toBe(true)
  return fs.readFileSync(configFile(root), 'utf8')
}

test.each([
  [undefined, 'supervisor:\n  enabled: true\n'],
  ['# Ours', '# Ours\nsupervisor:\n  enabled: true\n'],
  ['\ufeffx:   1 # kept\r\n', '\ufeffx:   1 # kept\r\nsupervisor:\r\n  enabled: true\r\n'],
  ['supervisor:\n    enabled: false  # costly\n', 'supervisor:\n    enabled: true  # costly\n'],
  [
    'supervisor: { context: fork } # ours\n',
    'supervisor: { context: fork, enabled: true } # ours\n',
  ],
])('sets a key in %j', (before, after) => {
  expect(switchOn(before)).toBe(after)
})

test('refuses a broken file', () => {
  expect(() => switchOn('gate: [unclosed\n')).toThrow('config.yaml:1')
})
