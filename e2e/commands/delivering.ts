import { CHANGE, expect } from '../support/fixtures'
import type { PlannedTask } from '../support/plan'
import type { Sandbox } from '../support/sandbox'

/** Runs a command that must succeed, and gives its JSON. */
export async function json(sandbox: Sandbox, ...args: string[]) {
  const { code, stdout, stderr } = await sandbox.run([...args, '--json'])
  expect(code, stderr).toBe(0)
  return JSON.parse(stdout)
}

/** Runs a command that must be refused with these words. */
export async function refused(sandbox: Sandbox, args: string[], words: RegExp, code = 1) {
  const result = await sandbox.run(args)
  expect(result.stderr).toMatch(words)
  expect(result.code).toBe(code)
}

export async function applied(sandbox: Sandbox, tasks: PlannedTask[], config = {}) {
  sandbox.repo.plan(tasks, { config })
  await json(sandbox, 'apply', CHANGE)
}

/** Waits until an agent, or `change/task`, has finished its nth start. */
export async function finished(sandbox: Sandbox, id: string, attempt = 1) {
  const task = id.split('/').at(-1)
  const hasBegun = () =>
    sandbox.agent.events().some((each) => each.task === task && each.attempt === attempt)
  await expect.poll(hasBegun).toBe(true)
  const state = async () =>
    id === task
      ? (await json(sandbox, 'status')).find((agent) => agent.id === id).state
      : (await sandbox.statuses())[task]
  await expect.poll(state, { timeout: 30_000 }).toMatch(/^(finished|completed)$/)
}

export async function spawned(
  sandbox: Sandbox,
  id: string,
  prompt: string,
  script: string,
  ...flags: string[]
) {
  sandbox.agent.setScript(id, script)
  const agent = await json(sandbox, 'spawn', prompt, '-n', id, ...flags)
  await finished(sandbox, id)
  return agent
}

/** Commits one file on the user's branch, and nothing else of theirs. */
export function commitFile({ repo }: Sandbox, name: string, content: string): void {
  repo.write(name, content)
  repo.git('add', name)
  repo.git('commit', '--quiet', '--message', `Change ${name}`)
}
