import { commandLineOf, type CliCommand, type Examples } from './cli-command'
import { paint, paintError } from './output'

const EXIT_CODES = 'Exit codes: 0 done; 1 failed or did not pass; 2 bad usage; 130 interrupted.'

/** Adds the examples and the colours to every command's help. */
export function layOutHelp(program: CliCommand): void {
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
    .configureHelp({
      styleTitle: paint.bold,
      styleSubcommandText: paint.cyan,
      styleOptionText: paint.cyan,
    })
    .configureOutput({
      outputError: (text, write) => write(text.replace(/^error/, paintError.red)),
    })
    .showHelpAfterError(`  Run \`${commandLineOf(command)} --help\` to see how it is used.`)
    .addHelpText('after', () => formatExamples(command.shownExamples()))
  command.commands.forEach(decorate)
}

/** The meaning is written as a shell comment, so that a whole line can be pasted. */
function formatExamples(examples: Examples): string {
  const width = Math.max(...Object.keys(examples).map((typed) => typed.length))
  const lines = Object.entries(examples).map(
    ([typed, meaning]) => `  wavedeck ${typed.padEnd(width)}  ${paint.dim(`# ${meaning}`)}`,
  )
  return ['', paint.bold('Examples:'), ...lines].join('\n')
}
