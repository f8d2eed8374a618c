import type { Problem } from '#contract/problem'
import type { Roles } from '#contract/roles'
import { entryNamed, isPlainCommand } from './agent-names'
import type { ValueOf } from './field'
import type { configFields } from './keys'
import type { Profile } from './keys/profiles'

export type { PermissionMode, Profile } from './keys/profiles'

type Declared = ValueOf<typeof configFields>

/** The values of the keys declared in `keys/`, plus settings that come from other files. */
export interface Config extends Declared {
  worktree: Declared['worktree'] & {
    /** The patterns of `.worktreeinclude`. */
    include: string[]
  }
  /** The roles of the roles file in force, if there is one. The engine adds them. */
  roles: Roles | null
  warnings: Problem[]
}

export type ScoringConfig = Config['scoring']
export type SupervisorConfig = Config['supervisor']
export type PlanningConfig = Config['planning']

export const EDITING_TOOLS = ['Edit', 'Write']

/** An unknown name gives the common profile. */
export function profileFor(config: Config, name: string | null): Profile {
  return (name === null ? undefined : entryNamed(config.profiles, name)?.[1]) ?? config.common
}

/** Whether a profile has no tool that edits files. */
export function isReadOnly({ tools }: Profile): boolean {
  return tools !== null && !tools.some((tool) => EDITING_TOOLS.includes(tool))
}

/**
 * A model's name belongs to one vendor. So the `configured` one is only for `agents.default`, or for
 * Claude if the default is a plain command. Any other agent gets its entry in `agents.models`.
 */
export function modelFor(config: Config, agent: string, configured: string | null): string | null {
  const isMeant = agent === (isPlainCommand(config.agent) ? 'claude' : config.agent.name)
  return (isMeant ? configured : null) ?? entryNamed(config.models, agent)?.[1] ?? null
}

export function skipsPermissions({ permissionMode }: Profile): boolean {
  return permissionMode === 'bypassPermissions'
}
