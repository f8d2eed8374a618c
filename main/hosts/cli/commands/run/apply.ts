import { findProject } from '../../../../engine/find-project'
import { resolveChange } from '../../../../specs/changes'
import { userEnvironment } from '../../../../system/environment'
import type { CliCommand } from '../../cli-command'
import { followRun } from '../../follow-run'
import { CHANGE_HELP, repeated, wholeNumber } from '../../options'
import { print, printToStderr, printJson } from '../../output'
import { taskJson } from '../../task-json'

export function declare(command: CliCommand): void {
  command
    .summary('run the tasks, and merge those that pass')
    .description("run a change's unfinished tasks, and merge those that pass")
    .argument('[change]', CHANGE_HELP)
    .option('-c, --max-concurrent <count>', 'agents at once, from 1 to 50', wholeNumber(1, 50))
    .option(
      '-t, --timeout <ms>',
      "each task's working time, from 60000",
      wholeNumber(60_000, 2_000_000_000),
    )
    .option('-r, --resume', 'continue an earlier run, as it always does')
    .option('--lock', "take each task's lock (the default)")
    .option('--no-lock', "take no lock, and heed nobody else's")
    .option('-f, --force-unlock <task>', "take this task's lock from its holder", repeated)
    .option('--skip-locked', 'leave locked tasks out, and do not wait for them')
    .option('--despite-failing-checks', 'start agents although a check already fails')
    .option('--dry-run', 'show what would run, and run nothing')
    .json()
    .examples({
      'apply add-tags --dry-run': 'see what would run',
      'apply add-tags': 'run it, or go on where it stopped',
      'apply -c 2': 'run the newest change, two agents at once',
    })
    .runs(apply)
}

interface ApplyOptions {
  maxConcurrent?: number
  timeout?: number
  lock?: boolean
  forceUnlock?: string[]
  skipLocked?: boolean
  despiteFailingChecks?: boolean
  dryRun?: boolean
  json?: boolean
}

async function apply(name: string | undefined, options: ApplyOptions): Promise<number> {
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
    print: json ? printToStderr : print,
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
