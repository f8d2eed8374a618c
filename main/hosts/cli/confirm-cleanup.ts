import type { Params } from '#contract/requests'
import { idOf } from './find-target'
import { printProblems } from './output'
import { canPrompt, confirm } from './prompt'
import type { Ask } from './session'

/** Tells of the open pull requests of the agents that a clean-up would remove. False if the user then declines. */
export async function confirmPullRequests(
  ask: Ask,
  { all, only, dryRun, deleteRemote }: Omit<Params<'cleanup.run'>, 'project'>,
): Promise<boolean> {
  const open = await ask('pr.listOpen', { only })
  if (open.length === 0) return true
  const places = open.map(({ change, task }) => ({ change, task }))
  const { removed } = await ask('cleanup.run', { all, only: places, dryRun: true })
  const affected = open.filter((each) => removed.some(({ change }) => change === each.change))
  const remedy = deleteRemote
    ? 'Deleting its pushed branch closes it.'
    : 'It stays open, but Wavedeck does not follow its CI and comments while the agent is in the trash.'
  printProblems(
    affected.map(({ url, ...place }) => ({
      code: 'refused',
      message: `${idOf(place)} has an open pull request: ${url}`,
      remedy,
    })),
    'warning',
  )
  return affected.length === 0 || dryRun === true || !canPrompt() || confirm('Go on?')
}
