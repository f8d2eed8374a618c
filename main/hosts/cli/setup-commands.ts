import { Option, type Command } from 'commander'
import { JSON_HELP, lazily, repeated, separatedBy, type Finish } from './options'

const TOOL_HELP = 'such as claude, gemini or cursor; repeat it, or use commas'

const toolNames = separatedBy(/[,，、]/)

export function addInitCommand(program: Command, finish: Finish): void {
  const run = lazily(finish)
  program
    .command('init')
    .description('set a project up: its configuration, checks, templates and slash commands')
    .argument('[project]', 'a folder of its repository (default: the one you are in)')
    .option('-a, --agent <tool>', `a tool that gets slash commands, ${TOOL_HELP}`, toolNames)
    .option('-f, --force', 'do not ask, and replace what differs, saving the old file beside it')
    .addOption(
      new Option('--language <language>', 'of templates and reports').choices(['en', 'zh']),
    )
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/init')).init))
}

export function addUpdateCommand(program: Command, finish: Finish): void {
  const run = lazily(finish)
  program
    .command('update')
    .description('refresh the slash commands and templates, and add missing settings')
    .addArgument(
      program
        .createArgument('[what]', 'what to update')
        .choices(['commands', 'subagent', 'agents', 'all'])
        .default('all'),
    )
    .option('-a, --add-agent <tool>', `add a tool, ${TOOL_HELP}`, toolNames)
    .option('-t, --templates', 'also refresh the templates that nobody edited')
    .option('-f, --force', 'with --templates, replace edited ones too, saving each beside it')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/update')).update))
}

export function addSettingsCommands(program: Command, finish: Finish): void {
  const run = lazily(finish)

  program
    .command('config')
    .description("read or set this project's configuration")
    .option('-g, --get <key>', 'print one value')
    .option('-s, --set <key=value>', 'set one; an empty value goes back to the default', repeated)
    .option('-l, --list', 'print every value (the default)')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/config')).config))

  program
    .command('doctor')
    .description('check Git, the agents, their logins and gh')
    .option('--json', JSON_HELP)
    .action(run(async () => (await import('./commands/doctor')).doctor))
}
