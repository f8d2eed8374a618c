import type { CliCommand } from '../../cli-command'
import { withAgent } from '../../engine-session'
import { idOf } from '../../find-target'
import { AGENT_HELP } from '../../options'
import { report } from '../../output'

export function declare(command: CliCommand): void {
  command
    .summary('bring one back')
    .description('bring a worktree back from the trash')
    .argument('<agent>', AGENT_HELP)
    .json()
    .examples({
      'restore fix-login': 'undo its clean-up',
    })
    .runs(restore)
}

function restore(id: string, options: { json?: boolean }): Promise<number> {
  return withAgent(id, async (ask, place) => {
    const { worktree } = await ask('trash.restore', place)
    return report(options, { id: idOf(place), worktree }, `${idOf(place)} is back, in ${worktree}`)
  })
}
