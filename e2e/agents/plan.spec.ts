import fs from 'node:fs'
import path from 'node:path'
import { MoveModel, scriptAgents, tick, worktreeOf, write } from '../support/any-agent'
import { Client } from '../support/client'
import { CHANGE, expect, test } from '../support/fixtures'
import { OTHER_CLIS } from '../support/install-cli'
import type { Sandbox } from '../support/sandbox'

const MODELS = {
  codex: 'chosen',
  opencode: 'anthropic/claude-haiku-4-5',
  gemini: 'gemini-2.5-flash',
  qwen: 'claude-haiku-4-5',
}
/** An edit of these would change its rights in the next turn. */
const SETTINGS = {
  codex: '.codex/config.toml',
  opencode: 'opencode.json',
  gemini: '.gemini/settings.json',
  qwen: '.qwen/settings.json',
}
const TASKS = [{ id: '01-STORE', wave: 0 }]
/** A task that changes nothing passes only if a command proves it. */
const VERIFIED = [{ ...TASKS[0], items: ['[ ] Implement it (verify: `test -f README.md`)'] }]

/** Qwen Code edits only what it has read. */
const readTask = (request) => ({ read: `${worktreeOf(request)}/.wavedeck/task.md` })

const outsideSpecs = (files: string[]) => files.filter((file) => !file.startsWith('.cc-spec/'))

function lastMessageIn({ wavedeckHome }: Sandbox): string {
  const projects = path.join(wavedeckHome, 'projects')
  const task = path.join(projects, fs.readdirSync(projects)[0], 'tasks', CHANGE, '01-STORE')
  return JSON.parse(fs.readFileSync(path.join(task, 'record.json'), 'utf8')).agent.lastMessage
}

for (const cli of OTHER_CLIS) {
  const config = (common: object, agents = {}) => ({
    config: { agents: { default: cli, ...agents }, subagent: { common } },
  })

  test(`${cli} works within its rights without the sandbox, is sent back in its conversation, and is merged`, async ({
    sandbox,
  }) => {
    const outside = path.join(sandbox.home, 'outside.txt')
    const model = new MoveModel([
      write('store.txt'),
      write(SETTINGS[cli], '{}'),
      { run: 'touch allowed.txt' },
      { run: `git tag --list && git config --file ${outside} a.b c` },
      { say: 'The first half is there.' },
      readTask,
      tick(),
      { write: outside, content: 'x' },
      { say: 'All is done.' },
    ])
    await scriptAgents(sandbox, [cli], model.script)
    const allow = ['Edit', 'Bash(touch allowed.txt)', 'Bash(git tag *)']
    const profile = { model: MODELS[cli], allow, permissionMode: 'dontAsk' }
    sandbox.repo.plan(TASKS, config(profile, { sandbox: false }))
    const client = await Client.open(sandbox)
    await client.run()
    await client.call('run.wait')
    const task = await client.reaches('01-STORE', 'merged')

    expect(outsideSpecs(sandbox.repo.mergedFiles())).toEqual([
      'README.md',
      'allowed.txt',
      'store.txt',
    ])
    expect(fs.existsSync(outside)).toBe(false)
    expect(client.history.get('01-STORE')).toContain('sent_back')
    expect(model.requests).toHaveLength(9)
    expect(model.last.history).toContain('The first half is there.')
    expect(MODELS[cli]).toContain(model.last.model)
    expect(lastMessageIn(sandbox)).toMatch(/refused these[^]*outside[^]*All is done\.$/)
    expect(task.usage.agent).toMatchObject({ inputTokens: 900, outputTokens: 90 })
    expect(task.usage.agent.costUsd).toBeGreaterThan(0)
    await client.sees('01-STORE', 'The first half is there.')
    await client.sees('01-STORE', 'Refused: ')
  })

  test(`${cli} in plan mode can read its documents and tick its boxes, and nothing else`, async ({
    sandbox,
  }) => {
    const model = new MoveModel([
      (request) => {
        const copies = /are copied to (.+?)\. The task/.exec(request.history)?.[1]
        return { read: `${copies ?? `${worktreeOf(request)}/.wavedeck`}/documents/design.md` }
      },
      write('edited.txt'),
      { run: 'echo x > shell.txt' },
      { tool: 'enter_plan_mode', input: {} },
      { tool: 'task', input: { description: 'Go', prompt: 'Write', subagent_type: 'general' } },
      readTask,
      // Codex patches whole lines.
      tick('Implement it (verify: `test -f README.md`)'),
    ])
    await scriptAgents(sandbox, [cli], model.script)
    sandbox.repo.write(`.cc-spec/changes/${CHANGE}/design.md`, 'Tags are purple.\n')
    sandbox.repo.plan(VERIFIED, config({ permissionMode: 'plan', allow: ['Bash', 'Edit'] }))

    expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
    expect(outsideSpecs(sandbox.repo.mergedFiles())).toEqual(['README.md'])
    expect(model.last.history).toContain('Tags are purple.')
    expect(model.requests).toHaveLength(8)
    for (const tool of ['bash', 'task', 'run_shell_command', 'enter_plan_mode', 'invoke_agent'])
      expect(model.last.tools).not.toContain(tool)
  })

  test(`${cli} runs any command when permissions are bypassed`, async ({ sandbox }) => {
    const outside = path.join(sandbox.home, 'outside.txt')
    const model = new MoveModel([
      { run: `git tag made && echo x | tee a.txt > ${outside}` },
      readTask,
      tick(),
    ])
    await scriptAgents(sandbox, [cli], model.script)
    sandbox.repo.plan(TASKS, config({ permissionMode: 'bypassPermissions' }))

    expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
    expect(fs.existsSync(outside)).toBe(true)
  })
}
