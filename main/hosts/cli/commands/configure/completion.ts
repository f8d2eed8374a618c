import { Argument } from 'commander'
import type { CliCommand } from '../../cli-command'
import { SCRIPTS } from '../../completion/scripts'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary("print a shell's completion script")
    .description('print a script that completes commands, flags, changes and agents')
    .addArgument(new Argument('<shell>', 'the shell that loads it').choices(Object.keys(SCRIPTS)))
    .examples({
      'completion bash': 'in ~/.bashrc: eval "$(wavedeck completion bash)"',
      'completion zsh': 'in ~/.zshrc: eval "$(wavedeck completion zsh)"',
      'completion fish': 'in config.fish: wavedeck completion fish | source',
      'completion powershell': 'in $PROFILE: pipe it to Out-String | Invoke-Expression',
    })
    .runs((shell: keyof typeof SCRIPTS) => report({}, null, SCRIPTS[shell]))
}
