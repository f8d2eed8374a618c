import type { Argument, Option } from '@commander-js/extra-typings'
import { commandLineOf, type CliCommand } from '../../main/hosts/cli/cli-command'
import { COMMAND_GROUPS } from '../../main/hosts/cli/commands'
import { createProgram } from '../../main/hosts/cli/program'
import { capitalized, code, table } from './pages'

/** The reference of the command line, from the declarations that also give `--help`. */
export async function describeCommands(): Promise<string> {
  const { commands } = await createProgram()
  const groups = Object.entries(COMMAND_GROUPS)
    .filter(([heading]) => heading !== '')
    .map(([heading, names]) => ({ title: heading.replace(/:$/, ''), names }))

  const contents = groups.map(({ title, names }) => [
    title,
    names.map((name) => `[${name}](#${name})`).join(', '),
  ])
  const sections = groups.flatMap(({ title, names }) => [
    `## ${title}`,
    ...names.flatMap((name) =>
      describe(
        commands.find((each) => each.name() === name),
        '###',
      ),
    ),
  ])
  return [table(['To', 'Commands'], contents), ...sections].join('\n\n')
}

function describe(command: CliCommand, level: string): string[] {
  const line = commandLineOf(command)
  const operands = command.registeredArguments
  const hasJson = command.options.some(({ long }) => long === '--json')
  const usage = [line, ...operands.map(placeholderOf), ...(hasJson ? ['[--json]'] : [])].join(' ')
  const aliases = command.aliases().map((alias) => ` Also ${code(`wavedeck ${alias}`)}.`)
  const rows = [
    ...operands.map((operand) => [code(placeholderOf(operand)), meaningOf(operand)]),
    ...command.options
      .filter(({ long }) => long !== '--json')
      .map((option) => [code(option.flags), meaningOf(option)]),
  ]
  // A command's own examples include those of its subcommands.
  const examples = command.parent.parent ? [] : Object.entries(command.shownExamples())
  const exampleLines = examples.map(([typed, meaning]) => `wavedeck ${typed}  # ${meaning}`)
  return [
    `${level} ${line.replace('wavedeck ', '')}`,
    `${code(usage)}: ${escaped(command.description())}.${aliases.join('')}`,
    ...(rows.length > 0 ? [table(['Argument', 'Meaning'], rows)] : []),
    ...(examples.length > 0 ? [['```sh', ...exampleLines, '```'].join('\n')] : []),
    ...command.commands.flatMap((subcommand) => describe(subcommand, `${level}#`)),
  ]
}

function placeholderOf(operand: Argument): string {
  const name = operand.name() + (operand.variadic ? '...' : '')
  return operand.required ? `<${name}>` : `[${name}]`
}

function meaningOf({ description, argChoices, defaultValue }: Argument | Option): string {
  const choices = argChoices ? `: ${argChoices.map(code).join(', ')}` : ''
  const fallback = [undefined, ''].includes(defaultValue as string)
    ? ''
    : ` (default: ${code(defaultValue)})`
  // A description may begin with the name of a file or an agent, whose case matters.
  const text = /^[a-z]+( |$)/.test(description) ? capitalized(description) : description
  return escaped(text) + choices + fallback
}

/** Markdown would take a placeholder such as `<name>` for HTML. */
const escaped = (text: string) => text.replaceAll('<', '&lt;')
