import type { Argument, Command, Option } from 'commander'
import { findSubcommand } from '../suggesting-command'
import type { NameKind } from './names'

export interface Candidate {
  value: string
  description?: string
}

/** Which of the project's names a value is, by what the help calls it. */
const NAMES = new Map<string, NameKind>([
  ['change', 'changes'],
  ['id', 'changes'],
  ['agent', 'agents'],
  ['agents', 'agents'],
  ['target', 'targets'],
  ['task', 'tasks'],
  ['to', 'programs'],
  ['--agent <name>', 'programs'],
  ['tool', 'tools'],
])

/** Where the cursor is, after the words before it. */
interface Position {
  command: Command
  /** How many of its arguments are given. */
  given: number
  /** An option that has yet to get its value. */
  awaiting?: Option
}

/** What `word` could become. It reads the commands' own definitions, so it knows all that they do. */
export async function complete(
  program: Command,
  before: string[],
  word: string,
): Promise<Candidate[]> {
  const candidates = await candidatesAt(positionAfter(program, before), word)
  return candidates.filter(({ value }) => value.startsWith(word))
}

function positionAfter(program: Command, words: string[]): Position {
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
  if (awaiting) return valuesOf(awaiting)
  const help = command.createHelp()
  const flag = /^(--[\w-]+)=/.exec(word)?.[1]
  if (flag) {
    const values = await valuesOf(optionWithValue(command, flag))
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
  return [...subcommands, ...(await valuesOf(argument))]
}

function optionWithValue(command: Command, flag: string): Option | undefined {
  return command.options.find(
    ({ short, long, required }) => required && [short, long].includes(flag),
  )
}

async function valuesOf(slot: Argument | Option | undefined): Promise<Candidate[]> {
  if (!slot) return []
  if (slot.argChoices) return slot.argChoices.map((value) => ({ value }))
  const kind = kindOf(slot)
  if (!kind) return []
  const { namesOf } = await import('./names')
  return (await namesOf(kind)).map((value) => ({ value }))
}

function kindOf(slot: Argument | Option): NameKind | undefined {
  // An argument with a parser of its own is a number.
  if (!('flags' in slot)) return slot.parseArg ? undefined : NAMES.get(slot.name())
  const placeholder = /<(.+)>/.exec(slot.flags)?.[1] ?? ''
  return NAMES.get(slot.flags) ?? (placeholder === 'id' ? undefined : NAMES.get(placeholder))
}
