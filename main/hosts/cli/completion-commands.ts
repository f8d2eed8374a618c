import { Argument, type Command } from 'commander'
import { COMPLETE_COMMAND, SCRIPTS } from './completion/scripts'
import { print } from './output'

export function addCompletionCommands(program: Command): void {
  program
    .command('completion')
    .description('print a script that completes commands, flags, changes and agents')
    .addArgument(new Argument('<shell>', 'the shell that loads it').choices(Object.keys(SCRIPTS)))
    .action((shell: keyof typeof SCRIPTS) => print(SCRIPTS[shell]))

  program
    .command(COMPLETE_COMMAND, { hidden: true })
    .option('--word <word>', 'the word under the cursor', '')
    .argument('[before...]', 'the words before it, from `wavedeck` on')
    .passThroughOptions()
    .action(async ([, ...before]: string[], { word }: { word: string }) => {
      const { complete } = await import('./completion/complete')
      for (const { value, description = '' } of await complete(program, before, word))
        print(`${value}\t${description}`)
    })
}
