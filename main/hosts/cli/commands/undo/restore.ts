import { CliCommand, jsonOption } from '../../cli-command'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('bring a worktree back from the trash')
  .description('bring a worktree back from the trash')
  .examples({ 'restore fix-login': 'undo its clean-up' })
  .argument('<agent>', AGENT_HELP)
  .addOption(jsonOption)
  .action(async (agent, options) => {
    const { ask, place, id } = await openAgent(agent)
    const { worktree } = await ask('trash.restore', place)
    report(options, { id, worktree }, `${id} is back, in ${worktree}`)
  })
