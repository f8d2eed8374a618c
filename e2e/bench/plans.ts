import { expect } from '@playwright/test'
import type { PlannedTask } from '../support/plan'
import { CHANGE, type Config } from '../support/repository'
import { Sandbox } from '../support/sandbox'
import { seconds } from './measure'

/** Each sample gets a world of its own, so that none finds what another left. */
export async function inSandbox<T>(files: number, use: (sandbox: Sandbox) => Promise<T>) {
  const sandbox = new Sandbox()
  try {
    for (let index = 0; index < files; index++)
      sandbox.repo.write(`src/${Math.floor(index / 300)}/${index}.txt`, `${index}\n`)
    sandbox.repo.commit()
    return await use(sandbox)
  } finally {
    await sandbox.dispose()
  }
}

/** Equal tasks in waves of five. */
export function evenTasks(count: number, script = ''): PlannedTask[] {
  return Array.from({ length: count }, (_, index) => ({
    id: `${1000 + index}-T`,
    wave: 1 + Math.floor(index / 5),
    script,
  }))
}

/** From the command's start to its end, the engine's start included. */
export function timeApply(sandbox: Sandbox, tasks: PlannedTask[], config: Config = {}) {
  sandbox.repo.plan(tasks, { config })
  // Git would check a committed plan out into every worktree, and a larger plan would also mean a larger repository.
  sandbox.repo.git('reset', '--quiet', 'HEAD~')
  return seconds(async () => {
    expect(await sandbox.run(['apply', CHANGE])).toMatchObject({ code: 0 })
  })
}
