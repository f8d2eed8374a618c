import { expect, test } from 'vitest'
import { commandLineOf } from './cli-command'
import { createProgram } from './program'

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)]
/** Only the commands that Wavedeck runs for itself have no description. */
const forUsers = (commands) => commands.filter((command) => command.description() !== '')

function helpOf(command) {
  let text = ''
  command.configureOutput({ writeOut: (part) => (text += part), getOutHelpWidth: () => 80 })
  command.outputHelp()
  return text
}

test('every command has examples, and a line of its own in the top-level help', async () => {
  const program = await createProgram()
  for (const command of forUsers(withDescendants(program)))
    expect(helpOf(command)).toContain(`Examples:\n  ${commandLineOf(command)} `)
  const overview = helpOf(program)
  for (const command of forUsers(program.commands))
    expect(overview).toMatch(new RegExp(`^  ${command.name()} +\\w`, 'm'))
  expect(overview.split('\n').filter((line) => line.length > 80)).toEqual([])
})

test('every example is one that its command accepts', async () => {
  const { commands } = await createProgram()
  const examples = commands.flatMap((command) => Object.keys(command.shownExamples()))
  expect(examples).toContain('pr fix add-tags')
  for (const typed of examples) {
    const words = typed.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''))
    const program = await createProgram(words)
    let reached = ''
    for (const command of withDescendants(program))
      command.action(() => void (reached = commandLineOf(command)))
    await program.parseAsync(words, { from: 'user' })
    expect(reached, typed).toContain(`wavedeck ${words[0]}`)
  }
})

test('a command loads only its own file, and an alias is still found', async () => {
  const loaded = async (...args) => (await createProgram(args)).commands.map((each) => each.name())
  expect(await loaded('status', '--json')).toEqual(['status'])
  expect(await loaded('__complete', '--word=', 'wavedeck', 'land')).toEqual(['land', '__complete'])
  expect(await loaded('new', 'Fix it')).toContain('spawn')
})
