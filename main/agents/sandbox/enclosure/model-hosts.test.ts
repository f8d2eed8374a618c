import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { modelHosts } from './model-hosts'

test("an agent's settings open its model's host, and none of the user's other services", () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'settings-'))
  onTestFinished(() => fs.rmSync(folder, { recursive: true }))
  const files = Object.entries({
    'config.toml': [
      'openai_base_url = "https://gateway.test/v1"',
      '# base_url = "https://old.test"',
      'env = { TRACKER_BASE_URL = "https://tracker.test" }',
    ].join('\n'),
    'settings.json': '{"baseUrl": "http://localhost:11434"}',
    'mcp.json': '{"baseUrl": "https://wiki.test"}',
  }).map(([name, text]) => {
    fs.writeFileSync(path.join(folder, name), text)
    return path.join(folder, name)
  })
  expect(modelHosts('agent', {}, files)).toEqual(['gateway.test', 'localhost:11434'])
})
