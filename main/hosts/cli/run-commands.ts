import type { Command } from 'commander'
import { CHANGE_HELP, JSON_HELP, lazily, repeated, wholeNumber, type Finish } from './options'

/** Running a change's plan, and seeing how that went. */
export function addRunCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)

  program
    .command('apply')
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
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/apply')).apply))

  program
    .command('checklist')
    .description('score a change, and write its checklist-result.md')
    .argument('[change]', CHANGE_HELP)
    .option('-t, --threshold <percent>', 'the score that each task needs', wholeNumber(0, 100))
    .option('--v13', 'weigh the four dimensions (the default)')
    .option('--no-v13', 'count every item the same')
    .option('--write-report', 'write the report, as it always does')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/checklist')).checklist))

  program
    .command('timeline')
    .description("show where a change's time went, with its critical path and cost")
    .argument('[change]', CHANGE_HELP)
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/timeline')).timeline))
}
