import { CliCommand } from '../../cli-command'
import { AGENT_HELP, PROGRAM_HELP } from '../../options'
import { print } from '../../output'
import { openAgent } from '../../session'

export default new CliCommand()
  .summary('give a task to another agent')
  .description('give a task to another agent, with its worktree and a summary')
  .examples({ 'handover fix-login codex -m "Keep the API"': 'let Codex finish it' })
  .completes({ to: 'programs' })
  .argument('<agent>', AGENT_HELP)
  .argument('<to>', `the new agent: ${PROGRAM_HELP}`)
  .option('-m, --message <note>', 'what the new agent should know')
  .action(async (name, agent, options) => {
    const { ask, place, id } = await openAgent(name)
    await ask('task.handOver', { ...place, agent, note: options.message ?? '' })
    print(`${id} goes on with ${agent}.`)
  })
