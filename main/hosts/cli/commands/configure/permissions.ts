import { quote } from '../../../../specs/findings'
import { badInput } from '../../../../system/problem'
import { plainText } from '../../../../system/text'
import { CliCommand, jsonOption } from '../../cli-command'
import { report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('list what you have allowed')
  .description('list what you have allowed for every agent of this project')
  .examples({
    permissions: 'list the rules',
    'permissions --allow "Sandbox(github.com)"': 'open the sandbox for a host or a folder',
    'permissions --revoke "Bash(npm test *)"': 'take one back',
  })
  .option('--allow <rule>', 'let the sandbox reach a host or a folder, as Sandbox(…)')
  .option('--revoke <rule>', 'take a rule back')
  .addOption(jsonOption)
  .action(async (options) => {
    const { ask } = await openProject()
    if (options.allow !== undefined) await ask('permission.allow', { rule: options.allow })
    const { allowed } = (await ask('project.get', {})).project.fleet
    const { revoke } = options
    if (revoke !== undefined && !allowed.includes(revoke))
      throw badInput({
        message: `There is no rule ${quote(revoke)}.`,
        remedy: 'Run `wavedeck permissions` to see them.',
      })
    if (revoke !== undefined) await ask('permission.revoke', { rule: revoke })
    const left = allowed.filter((rule) => rule !== revoke)
    report(options, left, plainText(left.join('\n')) || 'Nothing is allowed for the whole project.')
  })
