import { VERSION } from '../../system/version'
import { CliCommand, commandLineOf } from './cli-command'
import { COMMAND_GROUPS, loadCommand } from './commands'
import { COMPLETE_COMMAND } from './completion/scripts'
import { paint, paintError } from './output'

const ENTRIES = Object.entries(COMMAND_GROUPS).flatMap(([heading, names]) =>
  names.map((name) => ({ heading, name })),
)

/** The command line, with the commands that `args` needs. With no `args`, it has them all. */
export async function createProgram(args: string[] = ['help']): Promise<CliCommand> {
  const program = new CliCommand('wavedeck')
    .description('Turns a plan into merged, verified code by running many coding agents at once.')
    .version(VERSION, '-v, --version')
    .usage('[folder] | <command> [options]')
    .enablePositionalOptions()
    .helpCommand(true)
    .examples({
      demo: 'watch a plan run, with no account',
      '.': 'open this repository in the window',
      'apply add-tags': "run a change's plan",
      'spawn "Fix the login"': 'start one agent, with no plan',
      'help apply': "see a command's options and examples",
    })

  program
    .argument('[folder]', 'open this repository in the window')
    .action(async (folder) => (await import('./commands/hosts/open')).open(folder))

  for (const { heading, name } of entriesFor(args)) {
    const command = (await loadCommand(name)).helpGroup(heading)
    program.addCommand(command, { hidden: heading === '' })
  }
  configureCommands(program)
  return program
}

/** A command loads only its own file. The overview, an alias and a mistyped name need them all. */
function entriesFor([first = '.', ...rest]: string[]): typeof ENTRIES {
  if (rest.length === 0 && ['.', '-v', '--version'].includes(first)) return []
  // The shell passes `--word=…` and `wavedeck` ahead of the command that it wants completed.
  const names = first === COMPLETE_COMMAND ? [first, rest[2]] : [first]
  const named = ENTRIES.filter(({ name }) => names.includes(name))
  return named.length === names.length ? named : ENTRIES
}

const EXIT_CODES = 'Exit codes: 0 done; 1 failed or did not pass; 2 bad usage; 130 interrupted.'

/** Gives every command its colours and its way of parsing, and the program its overview. */
function configureCommands(program: CliCommand): void {
  decorate(program)
  program.addHelpText('after', `\n${EXIT_CODES}`).configureHelp({
    ...program.configureHelp(),
    // The overview lists names without their arguments, to leave room for the summaries.
    subcommandTerm: (command) => command.name(),
    visibleCommands: () => program.commands.filter((command) => command.helpGroup() !== ''),
  })
}

function decorate(command: CliCommand): void {
  command
    .exitOverride()
    .enablePositionalOptions()
    .configureHelp({
      styleTitle: paint.bold,
      styleSubcommandText: paint.cyan,
      styleOptionText: paint.cyan,
    })
    .configureOutput({
      outputError: (text, write) => write(text.replace(/^error/, paintError.red)),
    })
    .showHelpAfterError(`  Run \`${commandLineOf(command)} --help\` to see how it is used.`)

  command.commands.forEach(decorate)
}
