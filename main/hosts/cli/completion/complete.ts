import type { Argument, Option } from '@commander-js/extra-typings'
import { findSubcommand, type CliCommand, type NameKind } from '../cli-command'

export interface Candidate {
  value: string
  description?: string
}

/** The kind of name that a placeholder of the help, such as `<change>`, stands for. */
const NAMES = new Map<string, NameKind>([
  ['change', 'changes'],
  ['agent', 'agents'],
  ['agents', 'agents'],
  ['target', 'targets'],
  ['task', 'tasks'],
  ['tool', 'tools'],
])

/** Where the cursor is, after the words before it. */
interface Position {
  command: CliCommand
  /** How many of its arguments are given. */
  given: number
  /** An option that has yet to get its value. */
  awaiting?: Option
}

/** What `word` could become. It is derived from the commands' declarations. */
export async function complete(
  program: CliCommand,
  before: string[],
  word: string,
): Promise<Candidate[]> {
  const candidates = await candidatesAt(positionAfter(program, before), word)
  return candidates.filter(({ value }) => value.startsWith(word))
}

function positionAfter(program: CliCommand, words: string[]): Position {
  let position: Position = { command: program, given: 0 }
  for (const word of words[0] === 'help' ? words.slice(1) : words) {
    const { command, given, awaiting } = position
    const subcommand = given === 0 && findSubcommand(command, word)
    if (awaiting) position = { command, given }
    else if (word.startsWith('-') && word !== '-')
      position = { command, given, awaiting: optionWithValue(command, word) }
    else if (subcommand) position = { command: subcommand, given: 0 }
    else position = { command, given: given + 1 }
  }
  return position
}

async function candidatesAt(
  { command, given, awaiting }: Position,
  word: string,
): Promise<Candidate[]> {
  if (awaiting) return valuesOf(command, awaiting)
  const help = command.createHelp()
  const flag = /^(--[\w-]+)=/.exec(word)?.[1]
  if (flag) {
    const values = await valuesOf(command, optionWithValue(command, flag))
    return values.map(({ value }) => ({ value: `${flag}=${value}` }))
  }
  if (word.startsWith('-')) {
    return help
      .visibleOptions(command)
      .flatMap(({ long, description }) => (long ? { value: long, description } : []))
  }

  const subcommands = (given === 0 ? help.visibleCommands(command) : []).map((each) => ({
    value: each.name(),
    description: help.subcommandDescription(each),
  }))
  const last = command.registeredArguments.at(-1)
  const argument = command.registeredArguments[given] ?? (last?.variadic ? last : undefined)
  return [...subcommands, ...(await valuesOf(command, argument))]
}

function optionWithValue(command: CliCommand, flag: string): Option | undefined {
  return command.options.find(
    ({ short, long, required }) => required && [short, long].includes(flag),
  )
}

async function valuesOf(
  command: CliCommand,
  slot: Argument | Option | undefined,
): Promise<Candidate[]> {
  if (!slot) return []
  if (slot.argChoices) return slot.argChoices.map((value) => ({ value }))
  const kind = kindOf(command, slot)
  if (!kind) return []
  const { namesOf } = await import('./names')
  return (await namesOf(kind)).map((value) => ({ value }))
}

function kindOf({ completions }: CliCommand, slot: Argument | Option): NameKind | undefined {
  if (!('flags' in slot)) return completions[slot.name()] ?? NAMES.get(slot.name())
  return completions[slot.long ?? ''] ?? NAMES.get(/<(.+)>/.exec(slot.flags)?.[1] ?? '')
}
