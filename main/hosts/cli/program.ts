import { Option, type Command } from 'commander'
import { VERSION } from '../../system/version'
import type { ListOptions } from './commands/list'
import { addCompletionCommands } from './completion-commands'
import { addDeliveryCommands } from './delivery-commands'
import { addAgentCommands, addAttentionCommands, addUndoCommands } from './fleet-commands'
import { addPlanningCommands, addSupervisorCommands } from './gate-commands'
import { layOutHelp } from './help/layout'
import { CHANGE_HELP, JSON_HELP, lazily, wholeNumber, type Finish } from './options'
import { addRoleCommands } from './role-commands'
import { addRunCommands } from './run-commands'
import { addInitCommand, addSettingsCommands, addUpdateCommand } from './setup-commands'
import { addClosingStages, addPlanningStages } from './stage-commands'
import { SuggestingCommand } from './suggesting-command'

/** The commands. Each loads its code only when it runs, so that quick ones start quickly. */
export function createProgram(finish: Finish): Command {
  const run = lazily(finish)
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
    .action(run(async () => (await import('./commands/open')).open))

  addInitCommand(program, finish)
  addPlanningStages(program, finish)

  addRunCommands(program, finish)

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
    .action(run(async () => (await import('./commands/serve')).serve))

  program
    .command('mcp')
    .description('offer the changes, tasks and inbox to your own assistant, over stdio')
    .argument('[folder]', 'the repository (default: the one you are in)')
    .action(run(async () => (await import('../mcp/stdio')).serveMcp))

  program
    .command('demo')
    .description('run a sample plan with the real Claude Code and a scripted model')
    .option('--headless', 'run it here, without a window')
    .action(run(async () => (await import('./commands/demo')).demo))

  addCompletionCommands(program)
  layOutHelp(program)
  return program
}
