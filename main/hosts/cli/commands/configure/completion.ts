import { Argument } from '@commander-js/extra-typings'
import { CliCommand } from '../../cli-command'
import { SCRIPTS } from '../../completion/scripts'
import { print } from '../../output'

export default new CliCommand()
  .summary("print a shell's completion script")
  .description('print a script that completes commands, flags, changes and agents')
  .examples({
    'completion bash': 'in ~/.bashrc: eval "$(wavedeck completion bash)"',
    'completion zsh': 'in ~/.zshrc: eval "$(wavedeck completion zsh)"',
    'completion fish': 'in config.fish: wavedeck completion fish | source',
    'completion powershell': 'in $PROFILE: pipe it to Out-String | Invoke-Expression',
  })
  .addArgument(
    new Argument('<shell>', 'the shell that loads it').choices(
      Object.keys(SCRIPTS) as (keyof typeof SCRIPTS)[],
    ),
  )
  .action((shell) => print(SCRIPTS[shell]))
