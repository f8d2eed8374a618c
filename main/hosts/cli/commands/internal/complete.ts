import type { CliCommand } from '../../cli-command'
import { complete } from '../../completion/complete'
import { print } from '../../output'

/** Answers the shell at each Tab. `createProgram` has loaded the command that is being completed. */
export function declare(command: CliCommand): void {
  command
    .option('--word <word>', 'the word under the cursor', '')
    .argument('[before...]', 'the words before it, from `wavedeck` on')
    .passThroughOptions()
    .action(async ([, ...before]: string[], { word }: { word: string }) => {
      const program = command.parent ?? command
      for (const { value, description = '' } of await complete(program, before, word))
        print(`${value}\t${description}`)
    })
}
