import fs from 'node:fs'
import {
  Command,
  Option,
  type CommandUnknownOpts,
  type ParseOptionsResult,
} from '@commander-js/extra-typings'
import { badInput } from '../../system/problem'
import { didYouMean } from '../../system/spelling'
import { paint } from './output'

/** What to type after `wavedeck`, and what that does. */
export type Examples = Record<string, string>

/** The kinds of name that the shell can complete from the project. */
export type NameKind = 'changes' | 'agents' | 'targets' | 'tasks' | 'programs' | 'tools'

export const jsonOption = new Option('--json', 'print one JSON value, and nothing else, on stdout')

/**
 * A command that also declares its examples and its completion. Call those methods before
 * `argument` and `option`, whose results are typed as plain commands.
 */
export class CliCommand extends Command {
  declare parent: CliCommand | null
  declare readonly commands: readonly CliCommand[]
  /** By an argument's name or an option's long flag. */
  completions: Record<string, NameKind> = {}
  private ownExamples: Examples | undefined

  constructor(name?: string) {
    super(name)
    this.addHelpText('after', () => formatExamples(this.shownExamples()))
  }

  override createCommand(name?: string): CliCommand {
    return new CliCommand(name)
  }

  /** Include the subcommands' examples here. */
  examples(examples: Examples): this {
    this.ownExamples = examples
    return this
  }

  /** Only needed where the placeholder does not tell the kind, as `<change>` and `<agent>` do. */
  completes(completions: Record<string, NameKind>): this {
    this.completions = completions
    return this
  }

  /** A subcommand shows those of its parent's examples that use it. */
  shownExamples(): Examples {
    if (this.ownExamples) return this.ownExamples
    const start = `${commandLineOf(this)} `
    const inherited = Object.entries(this.parent?.shownExamples() ?? {})
    return Object.fromEntries(inherited.filter(([typed]) => `wavedeck ${typed} `.startsWith(start)))
  }

  /**
   * Commander suggests flags by itself, but takes a mistyped command for an argument wherever there is
   * a default: `wavedeck aply` for a folder, and `roles shwo` for something to give to `roles show`.
   */
  override parseOptions(args: string[]): ParseOptionsResult {
    const parsed = super.parseOptions(args)
    // Where a subcommand is the default, the words are left for it to read.
    const [first, second] = [...parsed.operands, ...parsed.unknown]
    const word = first === 'help' ? second : first
    if (word === undefined || word.startsWith('-') || this.commands.length === 0) return parsed
    if (word === 'help' || findSubcommand(this, word)) return parsed

    const isRoot = this.parent === null
    const isArgument = isRoot ? fs.existsSync(word) : this.registeredArguments.length > 0
    if (isArgument) return parsed
    const names = this.createHelp().visibleCommands(this).flatMap(namesOf)
    const help = `Run \`${commandLineOf(this)} --help\` to see the commands.`
    throw badInput({
      message: isRoot
        ? `"${word}" is neither a command nor a folder.`
        : `\`${commandLineOf(this)}\` has no command "${word}".`,
      remedy: didYouMean(word, names) ?? help,
    })
  }
}

export function findSubcommand(command: CliCommand, name: string): CliCommand | undefined {
  return command.commands.find((each) => namesOf(each).includes(name))
}

/** Such as `wavedeck pr fix`. */
export function commandLineOf(command: CommandUnknownOpts): string {
  return command.parent ? `${commandLineOf(command.parent)} ${command.name()}` : command.name()
}

function namesOf(command: CommandUnknownOpts): string[] {
  return [command.name(), ...command.aliases()]
}

/** The meaning is written as a shell comment, so that a whole line can be pasted. */
function formatExamples(examples: Examples): string {
  const width = Math.max(...Object.keys(examples).map((typed) => typed.length))
  const lines = Object.entries(examples).map(
    ([typed, meaning]) => `  wavedeck ${typed.padEnd(width)}  ${paint.dim(`# ${meaning}`)}`,
  )
  return ['', paint.bold('Examples:'), ...lines].join('\n')
}
