import { CliCommand } from '../../cli-command'
import { complete } from '../../completion/complete'
import { print } from '../../output'

/** Answers the shell at each Tab. `createProgram` has loaded the command that is being completed. */
const command = new CliCommand()

export default command
  .option('--word <word>', 'the word under the cursor', '')
  .argument('[before...]', 'the words before it, from `wavedeck` on')
  .passThroughOptions()
  .action(async ([, ...before], { word }) => {
    const program = command.parent ?? command
    for (const { value, description = '' } of await complete(program, before, word))
      print(`${value}\t${description}`)
  })
