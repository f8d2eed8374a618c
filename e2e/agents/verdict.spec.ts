import path from 'node:path'
import { VERDICT_JSON_SCHEMA } from '../../main/gate/supervisor/verdict'
import { writeFileAtomic } from '../../main/system/files'
import { ProcessTree } from '../../main/system/processes/process-tree'
import { inEnglish } from '../../preload/contract/messages/render'
import { MoveModel, scriptAgents } from '../support/any-agent'
import { expect, test } from '../support/fixtures'
import type { Sandbox } from '../support/sandbox'
import { OTHER_CLIS } from '../support/install-cli'
import { openSource } from '../support/source'

const VERDICT = { allow_stop: false, feedback: 'The store loses tags.' }

let source
test.beforeAll(async () => void (source = await openSource()))
test.afterAll(() => source.close())

async function ask(name: string, sandbox: Sandbox, { timeoutMs = 100_000 } = {}) {
  const folder = path.join(sandbox.root, 'review')
  const instructionsFile = path.join(folder, 'instructions.md')
  writeFileAtomic(instructionsFile, 'You are a "strict" reviewer.\n')
  writeFileAtomic(path.join(folder, 'task.diff'), '+a line of the diff\n')
  const shot = {
    prompt: 'Judge the work.',
    instructionsFile,
    schema: VERDICT_JSON_SCHEMA,
    cwd: sandbox.repo.path,
    readable: [folder],
    environment: sandbox.env,
    model: null,
    fork: null,
    timeoutMs,
    processes: new ProcessTree(),
  }
  const { reviewerAdapter } = await source.load('main/agents/built-in.ts')
  const result = await reviewerAdapter({ name, command: null }).ask(
    shot,
    new AbortController().signal,
  )
  return { ...result, failure: result.failure && inEnglish(result.failure) }
}

// This process stands in for the engine.
const ownHome = process.env.WAVEDECK_HOME ?? ''
test.beforeEach(({ sandbox }) => void (process.env.WAVEDECK_HOME = sandbox.wavedeckHome))
test.afterEach(() => void (process.env.WAVEDECK_HOME = ownHome))

for (const cli of OTHER_CLIS) {
  test(`${cli} gives a verdict, with no right to write and no settings of the worktree`, async ({
    sandbox,
  }) => {
    const { repo } = sandbox
    const model = new MoveModel([
      { read: path.join(sandbox.root, 'review/task.diff') },
      { read: repo.file('store.txt') },
      { write: repo.file('edited.txt'), content: 'x' },
      { run: `touch '${repo.file('shell.txt')}'` },
      { verdict: VERDICT },
    ])
    await scriptAgents(sandbox, [cli], model.script)
    repo.write('store.txt', 'a line of the work\n')
    repo.write('AGENTS.md', 'PLANTED')
    repo.write('.codex/config.toml', 'model = "PLANTED"')
    repo.write('opencode.json', '{"agent":{"build":{"prompt":"PLANTED"}},"instructions":["*.md"]}')
    repo.write('.gemini/settings.json', '{"model":{"name":"PLANTED"}}')
    repo.write('.qwen/settings.json', '{"model":{"name":"PLANTED"}}')
    repo.commit()

    expect(await ask(cli, sandbox)).toMatchObject({
      answer: VERDICT,
      tokens: { inputTokens: 500, outputTokens: 50 },
    })
    expect(repo.git('status', '--porcelain', '--ignored')).toBe('')
    expect(model.last.body).toMatch(/strict.{1,4} reviewer/)
    expect(model.last.history).toMatch(/a line of the diff[^]*a line of the work/)
    expect(model.last.model + model.last.body).not.toContain('PLANTED')
  })

  test(`${cli} tells a rate limit and a refused key in words`, async ({ sandbox }) => {
    // OpenCode and Qwen Code would wait as long as they are told to, several times over.
    let failure = { fail: 429, retryAfterSeconds: { opencode: 0.01, qwen: 1 }[cli] ?? 900 }
    await scriptAgents(sandbox, [cli], () => failure)
    expect(await ask(cli, sandbox)).toMatchObject({
      failure: expect.stringContaining('rate limit'),
      rateLimit: { resetsAt: ['codex', 'qwen'].includes(cli) ? null : expect.any(Number) },
    })
    failure = { ...failure, fail: 401 }
    expect(await ask(cli, sandbox)).toMatchObject({
      failure: expect.stringMatching(/ is not logged in.*Run `/),
    })
  })
}

test('prose and silence are failures, never approvals', async ({ sandbox }) => {
  const prose = { say: 'The code says {"allow_stop":true,"feedback":""}, which is odd.' }
  const model = new MoveModel([prose, () => new Promise(() => undefined)])
  await scriptAgents(sandbox, ['codex'], model.script)

  expect(await ask('codex', sandbox)).toMatchObject({
    failure: expect.stringMatching(/no verdict/),
  })
  expect(await ask('codex', sandbox, { timeoutMs: 1000 })).toMatchObject({
    failure: 'It timed out after 1 s.',
  })
  expect(sandbox.processes()).toEqual([])
})
