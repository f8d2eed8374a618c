import { quote } from '../../../../specs/findings'
import { badInput } from '../../../../system/problem'
import { plainText } from '../../../../system/text'
import type { CliCommand } from '../../cli-command'
import { inThisProject } from '../../engine-session'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('list what you have allowed')
    .description('list what you have allowed for every agent of this project')
    .option('--revoke <rule>', 'take a rule back')
    .json()
    .examples({
      permissions: 'list the rules',
      'permissions --revoke "Bash(npm test *)"': 'take one back',
    })
    .runs(permissions)
}

function permissions(options: { revoke?: string; json?: boolean }): Promise<number> {
  return inThisProject(async (ask) => {
    const { allowed } = (await ask('project.get', {})).project.fleet
    const { revoke } = options
    if (revoke !== undefined && !allowed.includes(revoke))
      throw badInput({
        message: `There is no rule ${quote(revoke)}.`,
        remedy: 'Run `wavedeck permissions` to see them.',
      })
    if (revoke !== undefined) await ask('permission.revoke', { rule: revoke })
    const left = allowed.filter((rule) => rule !== revoke)
    return report(
      options,
      left,
      plainText(left.join('\n')) || 'Nothing is allowed for the whole project.',
    )
  })
}
