import { Option, type Command } from 'commander'
import { VERSION } from '../../system/version'
import type { ApplyOptions } from './commands/apply'
import type { ChecklistOptions } from './commands/checklist'
import type { ListOptions } from './commands/list'
import type { ServeOptions } from './commands/serve'
import { addCompletionCommands } from './completion-commands'
import { addDeliveryCommands } from './delivery-commands'
import {
  addAgentCommands,
  addAttentionCommands,
  addSettingsCommands,
  addUndoCommands,
} from './fleet-commands'
import { addPlanningCommands, addSupervisorCommands } from './gate-commands'
import { layOutHelp } from './help/layout'
import { CHANGE_HELP, JSON_HELP, repeated, wholeNumber, type Finish } from './options'
import { addRoleCommands } from './role-commands'
import { addInitCommand, addUpdateCommand } from './setup-commands'
import { addClosingStages, addPlanningStages } from './stage-commands'
import { SuggestingCommand } from './suggesting-command'

/** The commands. Each loads its code only when it runs, so that quick ones start quickly. */
export function createProgram(finish: Finish): Command {
  const program = new SuggestingCommand('wavedeck')
    .description(
      'Turns a plan into merged, verified code by running many Claude Code agents at once.',
    )
    .version(VERSION, '-v, --version')
    .usage('[folder] | <command> [options]')
    .argument('[folder]', 'open this repository in the window')
    .exitOverride()
    .enablePositionalOptions()
    .helpCommand(true)
    .action(async (folder?: string) => finish(await (await import('./commands/open')).open(folder)))

  addInitCommand(program, finish)
  addPlanningStages(program, finish)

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
    .action(async (change: string | undefined, options: ApplyOptions) => {
      const { apply } = await import('./commands/apply')
      finish(await apply(change, options))
    })

  program
    .command('checklist')
    .description('score a change, and write its checklist-result.md')
    .argument('[change]', CHANGE_HELP)
    .option('-t, --threshold <percent>', 'the score that each task needs', wholeNumber(0, 100))
    .option('--v13', 'weigh the four dimensions (the default)')
    .option('--no-v13', 'count every item the same')
    .option('--write-report', 'write the report, as it always does')
    .option('--json', JSON_HELP)
    .action(async (change: string | undefined, options: ChecklistOptions) => {
      const { checklist } = await import('./commands/checklist')
      finish(await checklist(change, options))
    })

  program
    .command('timeline')
    .description("show where a change's time went, with its critical path and cost")
    .argument('[change]', CHANGE_HELP)
    .option('--json', JSON_HELP)
    .action(async (change: string | undefined, options: { json?: boolean }) => {
      const { timeline } = await import('./commands/timeline')
      finish(await timeline(change, options))
    })

  addAgentCommands(program, finish)
  addAttentionCommands(program, finish)
  addUndoCommands(program, finish)
  addDeliveryCommands(program, finish)
  addClosingStages(program, finish)

  program
    .command('list')
    .description("list the changes, a change's tasks, the specs or the archive")
    .addArgument(
      program
        .createArgument('[what]', 'what to list')
        .choices(['changes', 'tasks', 'specs', 'archive'])
        .default('changes'),
    )
    .option('-c, --change <change>', CHANGE_HELP)
    .addOption(
      new Option('-s, --status <status>', 'only these').choices([
        'pending',
        'in_progress',
        'completed',
        'failed',
        'timeout',
      ]),
    )
    .addOption(
      new Option('-f, --format <format>').choices(['table', 'json', 'simple']).default('table'),
    )
    .option('--json', JSON_HELP)
    .action(async (what: 'changes' | 'tasks' | 'specs' | 'archive', options: ListOptions) => {
      if (what === 'tasks') finish(await (await import('./commands/list')).listTasks(options))
      else finish(await (await import('./commands/list-library')).listLibrary(what, options))
    })

  addUpdateCommand(program, finish)
  addSettingsCommands(program, finish)
  addRoleCommands(program, finish)
  addSupervisorCommands(program, finish)
  addPlanningCommands(program, finish)

  program
    .command('serve')
    .description('offer the window to a browser on this machine')
    .argument('[folder]', 'the repository to open (default: the one you are in)')
    .option('-p, --port <port>', 'the port, or 0 for any free one', wholeNumber(0, 65_535), 0)
    .option('--json', JSON_HELP)
    .action(async (folder: string | undefined, options: ServeOptions) => {
      const { serve } = await import('./commands/serve')
      finish(await serve(folder, options))
    })

  program
    .command('mcp')
    .description('offer the changes, tasks and inbox to your own assistant, over stdio')
    .argument('[folder]', 'the repository (default: the one you are in)')
    .action(async (folder: string | undefined) =>
      finish(await (await import('../mcp/stdio')).serveMcp(folder)),
    )

  program
    .command('demo')
    .description('run a sample plan with the real Claude Code and a scripted model')
    .option('--headless', 'run it here, without a window')
    .action(async (options: { headless?: boolean }) => {
      const { demo } = await import('./commands/demo')
      finish(await demo(options))
    })

  addCompletionCommands(program)
  layOutHelp(program)
  return program
}
