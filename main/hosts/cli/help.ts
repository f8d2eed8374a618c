import { commandLineOf, type CliCommand } from './cli-command'
import { paint, paintError } from './output'

const EXIT_CODES = 'Exit codes: 0 done; 1 failed or did not pass; 2 bad usage; 130 interrupted.'

/** Gives every command its colours and its way of parsing, and the program its overview. */
export function configureCommands(program: CliCommand): void {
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
