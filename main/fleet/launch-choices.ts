import { msg } from '#contract/message'
import { isPlainCommand } from '../specs/config/agent-names'
import { modelFor, type Config } from '../specs/config/model'
import { badInput } from '../system/problem'
import { isClaude, type AgentAssignment } from '../tasks/assignment'
import type { LaunchChoices } from '../tasks/job'

/** Claude Code's names for its current models. The other programs have no such lasting names. */
const CLAUDE_ALIASES = ['opus', 'sonnet', 'haiku']

/** The models to offer. Undefined for a plain command, which takes none. */
export function modelsOf({ agent }: AgentAssignment, config: Config): string[] | undefined {
  if (isPlainCommand(agent)) return undefined
  const configured = [config.common, ...Object.values(config.profiles)].flatMap(
    ({ model }) => modelFor(config, agent.name, model) ?? [],
  )
  return [...new Set([...(isClaude(agent) ? CLAUDE_ALIASES : []), ...configured])]
}

/** A lead has no tool for presenting a plan. */
export function hasPlanMode({ agent, delegate }: AgentAssignment): boolean {
  return isClaude(agent) && !delegate
}

/** Refuses a choice that the agent would ignore. */
export function assertOffered(
  { model, plansFirst }: LaunchChoices,
  assignment: AgentAssignment,
  config: Config,
): void {
  const agent = assignment.agent.name
  if (model !== undefined && !modelsOf(assignment, config))
    throw badInput({
      message: msg('spawn.noModel', { agent }),
      remedy: msg('spawn.noModel.remedy'),
    })
  if (model !== undefined && /^-|[\s\p{C}]/u.test(model))
    throw badInput({
      message: msg('spawn.badModel', { model: JSON.stringify(model) }),
      remedy: msg('spawn.badModel.remedy'),
    })
  if (plansFirst && !hasPlanMode(assignment))
    throw badInput({ message: msg('spawn.noPlanMode'), remedy: msg('spawn.noPlanMode.remedy') })
}
