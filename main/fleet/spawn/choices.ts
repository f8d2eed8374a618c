import { presetNamed } from '#contract/acp-presets'
import { msg } from '#contract/message'
import type { Params, Result } from '#contract/requests'
import { installedPresets } from '../../agents/acp/installed'
import { localBranches } from '../../git/branches/local-branches'
import { agentNames, type Config } from '../../specs/config'
import { isPlainCommand } from '../../specs/config/agent-names'
import { quote } from '../../specs/findings'
import type { Environment } from '../../system/environment'
import { badInput } from '../../system/problem'
import type { ProjectStore } from '../../system/project-store'
import {
  assignPrompt,
  assignTester,
  knownAgent,
  roleAgent,
  type AgentAssignment,
} from '../../tasks/assignment'
import { usualName } from '../../tasks/branches'
import { hasPlanMode, modelsOf } from '../launch-choices'
import { ownWorktrees } from './starting-point'

export type Choices = Pick<
  Params<'agent.spawn'>,
  'agent' | 'profile' | 'bestOf' | 'sealedTests' | 'sealedFiles'
>

/** What the user can choose from when starting an agent. */
export async function offeredChoices(
  store: ProjectStore,
  config: Config,
  environment: Environment,
): Promise<Result<'agent.choices'>> {
  const branches = await localBranches({ folder: store.root, environment })
  const inUse = [config.agent.name, ...Object.values(config.roles ?? {}).flat()].filter(presetNamed)
  const agents = agentNames(config, [...installedPresets(environment, store.root), ...inUse])
  const offers = agents.map((agent) => {
    const assignment = assignmentFor({ agent }, config)
    return { agent, models: modelsOf(assignment, config), plans: hasPlanMode(assignment) }
  })
  return {
    branches: branches
      .map(({ name }) => name)
      .filter((name) => !usualName(name).startsWith('wavedeck/task/')),
    currentBranch: branches.find(({ isCurrent }) => isCurrent)?.name ?? null,
    worktrees: ownWorktrees(store, branches),
    agents,
    reviewers: agents.filter((agent) => !isPlainCommand(roleAgent(config, agent))),
    defaultAgent: config.agent.name,
    profiles: Object.keys(config.profiles),
    models: Object.fromEntries(
      offers.flatMap(({ agent, models }) => (models ? [[agent, models]] : [])),
    ),
    planners: offers.flatMap(({ agent, plans }) => (plans ? agent : [])),
  }
}

export function assignmentsFor(choices: Choices, config: Config): AgentAssignment[] {
  const own = assignmentFor(choices, config)
  const workers = choices.bestOf?.map(({ agent }) =>
    agent ? assignmentFor({ agent }, config) : own,
  )
  const hasTester = (choices.sealedTests ?? config.gate.sealedTests) && !choices.sealedFiles?.length
  return [...(workers ?? [own]), ...(hasTester ? [assignTester(config, own)] : [])]
}

export function assignmentFor({ agent }: Choices, config: Config): AgentAssignment {
  return assignPrompt(
    config,
    agent === undefined ? null : knownAgent(config, agent),
    config.supervisor.enabled,
  )
}

export function profileOf({ profile: name }: Choices, { profiles }: Config): string | null {
  if (name === undefined) return null
  const names = Object.keys(profiles)
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase())
  if (found) return found
  const remedy = names.length > 0 ? msg('text.nameOneOf', { names }) : msg('spawn.noProfile.remedy')
  throw badInput({ message: msg('spawn.noProfile', { name: quote(name) }), remedy })
}
