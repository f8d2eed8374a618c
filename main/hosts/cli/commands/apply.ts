import fs from 'node:fs'
import { findProject } from '../../../engine/find-project'
import { changeFolder } from '../../../specs/paths'
import { userEnvironment } from '../../../system/environment'
import { ensureEngine } from '../../socket/start-engine'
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
  const willRun = !options.dryRun && name && fs.existsSync(changeFolder(project, name))
  const [, { resolveChange }, { followRun }] = await Promise.all([
    willRun && ensureEngine(project),
    import('../../../specs/changes'),
    import('../follow-run'),
  ])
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
