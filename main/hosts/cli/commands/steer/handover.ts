import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP, PROGRAM_HELP } from '../../options'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('give a task to another agent')
    .description('give a task to another agent, with its worktree and a summary')
    .argument('<agent>', AGENT_HELP)
    .argument('<to>', PROGRAM_HELP)
    .option('-m, --message <note>', 'what the new agent should know')
    .completes({ to: 'programs' })
    .examples({
      'handover fix-login codex -m "Keep the API"': 'let Codex finish it',
    })
    .runs(handOver)
}

function handOver(id: string, agent: string, options: { message?: string }): Promise<number> {
  return withAgent(id, async (ask, place) => {
    await ask('task.handOver', { ...place, agent, note: options.message ?? '' })
    return report({}, null, `${idOf(place)} goes on with ${agent}.`)
  })
}
