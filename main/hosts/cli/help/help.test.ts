import { expect, test } from 'vitest'
import { createProgram } from '../program'
import { commandLineOf } from '../suggesting-command'
import { EXAMPLES } from './examples'

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)]
/** Only the commands that Wavedeck runs for itself have no description. */
const forUsers = (commands) => commands.filter((command) => command.description() !== '')

function helpOf(command) {
  let text = ''
  command.configureOutput({ writeOut: (part) => (text += part), getOutHelpWidth: () => 80 })
  command.outputHelp()
  return text
}

test('every command has examples, and a line of its own in the top-level help', () => {
  const program = createProgram(() => {})
  for (const command of forUsers(withDescendants(program)))
    expect(helpOf(command)).toContain(`Examples:\n  ${commandLineOf(command)} `)
  const overview = helpOf(program)
  for (const command of forUsers(program.commands))
    expect(overview).toMatch(new RegExp(`^  ${command.name()} +\\w`, 'm'))
  expect(overview.split('\n').filter((line) => line.length > 80)).toEqual([])
})

test('every example is one that its command accepts', async () => {
  for (const [typed] of EXAMPLES) {
    const program = createProgram(() => {})
    let reached = ''
    for (const command of withDescendants(program))
      command.action(() => void (reached = commandLineOf(command)))
    const words = typed.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''))
    await program.parseAsync(words, { from: 'user' })
    expect(reached, typed).toContain(`wavedeck ${words[0]}`)
  }
})
