import { CliCommand, jsonOption } from '../../cli-command'
import { followRun } from '../../follow-run'
import { CHANGE_HELP, repeated, wholeNumber } from '../../options'
import { print, printJson, printToStderr } from '../../output'
import { openChange } from '../../session'
import { taskJson } from '../../printing/task-json'

export default new CliCommand()
  .summary('run the tasks, and merge those that pass')
  .description("run a change's unfinished tasks, and merge those that pass")
  .examples({
    'apply add-tags --dry-run': 'see what would run',
    'apply add-tags': 'run it, or go on where it stopped',
    'apply -c 2': 'run the newest change, two agents at once',
  })
  .argument('[change]', CHANGE_HELP)
  .option('-c, --max-concurrent <count>', 'agents at once, from 1 to 50', wholeNumber(1, 50))
  .option(
    '-t, --timeout <ms>',
    "each task's limit of working time, in milliseconds from 60000",
    wholeNumber(60_000, 2_000_000_000),
  )
  .option('-r, --resume', 'continue an earlier run (the default)')
  .option('--lock', "take each task's lock (the default)")
  .option('--no-lock', "take no lock, and heed nobody else's")
  .option('-f, --force-unlock <task>', "take this task's lock from its holder", repeated)
  .option('--skip-locked', 'leave locked tasks out, and do not wait for them')
  .option('--despite-failing-checks', 'start agents although a check already fails')
  .option('--dry-run', 'show what would run, and run nothing')
  .addOption(jsonOption)
  .action(async (name, { json, dryRun, timeout: timeoutMs, ...flags }) => {
    const { maxConcurrent, lock, forceUnlock, skipLocked, despiteFailingChecks } = flags
    const session = await openChange(name)
    if (dryRun) return (await import('./dry-run')).dryRun(session, { maxConcurrent, json })
    const options = {
      maxConcurrent,
      timeoutMs,
      lock,
      forceUnlock,
      skipLocked,
      despiteFailingChecks,
    }
    const view = await followRun(session, { options, print: json ? printToStderr : print })
    if (!json || !view) return
    const tasks = view.tasks.map((task) => ({
      ...taskJson(task),
      verdict: task.verdict,
      score: task.score.total,
      reason: task.reason.text,
      reasonCode: task.reason.code,
      flags: task.flags,
    }))
    const completed = tasks.every(({ status }) => status === 'completed')
    printJson({ change: session.change, branch: view.branch, completed, tasks })
  })
