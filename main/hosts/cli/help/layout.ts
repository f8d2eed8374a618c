import { Help, type Command } from 'commander'
import { paint, paintError } from '../output'
import { commandLineOf } from '../suggesting-command'
import { EXAMPLES, FIRST_STEPS, type Example } from './examples'
import { GROUPS } from './groups'

const EXIT_CODES = 'Exit codes: 0 done; 1 failed or did not pass; 2 bad usage; 130 interrupted.'

/** Gives every command its examples and colours, and groups those at the top. */
export function layOutHelp(program: Command): void {
  const entries = Object.entries(GROUPS).flatMap(([heading, commands]) =>
    Object.entries(commands).map(([name, summary]) => ({ heading, name, summary })),
  )
  const grouped = entries.flatMap(
    ({ heading, name, summary }) =>
      program.commands
        .find((command) => command.name() === name)
        ?.helpGroup(heading)
        .summary(summary) ?? [],
  )
  decorate(program)
  program.addHelpText('after', `\n${EXIT_CODES}`).configureHelp({
    ...program.configureHelp(),
    // With this many, only names leave room for what they do.
    subcommandTerm: (command) => command.name(),
    visibleCommands: () => grouped,
    groupItems: (_declared, shown, headingOf) => new Help().groupItems(shown, shown, headingOf),
  })
}

function decorate(command: Command): void {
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
    .addHelpText('after', () => formatExamples(examplesOf(command)))
  command.commands.forEach(decorate)
}

function examplesOf(command: Command): Example[] {
  if (!command.parent) return FIRST_STEPS
  const start = `${commandLineOf(command)} `
  return EXAMPLES.filter(([typed]) => `wavedeck ${typed} `.startsWith(start))
}

/** The meaning is a comment, so that a whole line can be pasted. */
function formatExamples(examples: Example[]): string {
  const width = Math.max(...examples.map(([typed]) => typed.length))
  const lines = examples.map(
    ([typed, meaning]) => `  wavedeck ${typed.padEnd(width)}  ${paint.dim(`# ${meaning}`)}`,
  )
  return ['', paint.bold('Examples:'), ...lines].join('\n')
}
