import fs from 'node:fs'
import { Command, type ParseOptionsResult } from 'commander'
import { badInput } from '../../system/problem'
import { didYouMean } from '../../system/spelling'

/**
 * Commander suggests flags by itself, but takes a mistyped command for an argument wherever there is
 * a default: `wavedeck aply` for a folder, and `roles shwo` for something to give to `roles show`.
 */
export class SuggestingCommand extends Command {
  override createCommand(name?: string): Command {
    return new SuggestingCommand(name)
  }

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

export function findSubcommand(command: Command, name: string): Command | undefined {
  return command.commands.find((each) => namesOf(each).includes(name))
}

/** Such as `wavedeck pr fix`. */
export function commandLineOf(command: Command): string {
  return command.parent ? `${commandLineOf(command.parent)} ${command.name()}` : command.name()
}

function namesOf(command: Command): string[] {
  return [command.name(), ...command.aliases()]
}
