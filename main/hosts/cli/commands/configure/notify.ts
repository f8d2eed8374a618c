import { CliCommand, jsonOption } from '../../cli-command'
import { report } from '../../output'
import { openProject } from '../../session'

export default new CliCommand()
  .summary('try notify.command')
  .description('run notify.command with a test event')
  .examples({ notify: 'see whether your phone is told' })
  .addOption(jsonOption)
  .action(async (options) => {
    const { ask } = await openProject()
    await ask('notify.test', {})
    report(options, { sent: true }, 'notify.command took the test event.')
  })
