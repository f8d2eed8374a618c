import { findProject } from '../../../engine/find-project'
import { resolveChange } from '../../../specs/changes'
import { userEnvironment } from '../../../system/environment'
import { followRun } from '../follow-run'
import { print, printAside, printJson } from '../output'
import { taskJson } from '../task-json'

export interface ApplyOptions {
  maxConcurrent?: number
  timeout?: number
  lock?: boolean
  forceUnlock?: string[]
  skipLocked?: boolean
  despiteFailingChecks?: boolean
  dryRun?: boolean
  json?: boolean
}

export async function apply(name: string | undefined, options: ApplyOptions): Promise<number> {
  const project = await findProject(process.cwd())
  const change = resolveChange(project, name)
  if (options.dryRun) return (await import('./dry-run')).dryRun(project, change, options)

  const { maxConcurrent, timeout, lock, forceUnlock, skipLocked, despiteFailingChecks, json } =
    options
  const { exitCode, view } = await followRun({
    project,
    change,
    environment: userEnvironment(),
    options: {
      maxConcurrent,
      timeoutMs: timeout,
      lock,
      forceUnlock,
      skipLocked,
      despiteFailingChecks,
    },
    print: json ? printAside : print,
  })
  if (json && view) {
    const tasks = view.tasks.map((task) => ({
      ...taskJson(task),
      score: task.score.total,
      reason: task.reason.text,
      flags: task.flags,
    }))
    printJson({
      change,
      branch: view.branch,
      completed: tasks.every(({ status }) => status === 'completed'),
      tasks,
    })
  }
  return exitCode
}
