import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { claudeConfig, heldStep, say, StepModel } from '../support/claude'
import { CHANGE, expect, test } from '../support/fixtures'
import { compare, milliseconds } from './measure'

/** The least that a hook in Node does: read the event, and answer. */
const SCRIPT = `JSON.parse(require('fs').readFileSync(0, 'utf8')); console.log('{}')`

test("a hook's round trip", async ({ sandbox }) => {
  const thinking = heldStep(say('Done.'))
  await sandbox.scriptModel(new StepModel({ '01-A': [thinking.step] }).script)
  sandbox.repo.plan([{ id: '01-A', wave: 1 }], claudeConfig())
  sandbox.start(['apply', CHANGE])
  await thinking.reached

  const projects = path.join(sandbox.wavedeckHome, 'projects')
  const state = path.join(projects, fs.readdirSync(projects)[0], 'tasks', CHANGE, '01-A')
  const settings = JSON.parse(fs.readFileSync(path.join(state, 'claude-settings.json'), 'utf8'))
  const { url, headers } = settings.hooks.PreToolUse[0].hooks[0]
  const body = JSON.stringify({
    hook_event_name: 'PreToolUse',
    tool_name: 'Read',
    tool_input: { file_path: 'README.md' },
  })

  await compare({
    work: "A hook's round trip",
    against: 'A Node script as the hook',
    unit: 'ms',
    atMost: 0.2,
    rounds: 51,
    async ours() {
      let response: Response
      const time = await milliseconds(async () => {
        response = await fetch(url, { method: 'POST', headers, body })
        await response.json()
      })
      expect(response.status).toBe(200)
      return time
    },
    baseline: () =>
      milliseconds(() =>
        execFileSync(process.execPath, ['-e', SCRIPT], { input: body, env: sandbox.env }),
      ),
  })
})
