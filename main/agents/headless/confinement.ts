import fs from 'node:fs'
import path from 'node:path'
import type { Environment } from '../../system/environment'
import { realPath } from '../../system/files'
import type { AgentLaunch } from '../adapter'
import type { HookServer } from '../hook-server'
import { boundaryAround, type Boundary } from '../sandbox/boundary'
import type { Policy } from '../sandbox/policy'
import { commandsOf, runsFreely } from './access'
import { coversCommand } from './allowed-commands'

/** The sandbox of one turn. */
export interface Confinement {
  policy: Policy
  /** For a CLI that has a sandbox of its own. */
  boundary: Boundary
  /** For a CLI whose commands start through Wavedeck's launcher. */
  policyFile: string
  /** Patterns of the commands that the user has allowed, which run outside. */
  outside: string[]
  /** Added to the CLI's environment. */
  variables: Environment
}

/** Made anew for each turn, so that it holds what the user has allowed since the last. */
export async function confine(
  launch: AgentLaunch,
  settingsPaths: string[],
  hooks: HookServer,
): Promise<Confinement | undefined> {
  const { sandbox, profile, cwd, environment } = launch
  if (!sandbox || !runsFreely(profile)) return undefined
  const locked = settingsPaths.map((name) => path.join(cwd, name))
  const policyFile = await sandbox.writePolicy(hooks, { locked })
  const { policy } = sandbox
  const boundary = boundaryAround(cwd, policy, environment)
  boundary.prepare()
  return {
    policy,
    boundary,
    policyFile,
    outside: commandsOutside(launch, sandbox.coversChecks),
    variables: temporaryFolder(launch, boundary),
  }
}

/** A rule for a check is there to spare a refusal, so it runs where the checks do. */
function commandsOutside({ profile, permissions, checks }: AgentLaunch, coversChecks: boolean) {
  const allowed = [...profile.allow, ...(permissions?.rules ?? [])].map(commandsOf)
  if (!coversChecks) return [...allowed.flat(), ...checks]
  return allowed
    .filter((patterns) => !checks.some((check) => coversCommand(patterns, check)))
    .flat()
}

/**
 * The agent gets a temporary folder of its own if the sandbox closes the system's, which it does
 * when the project is in there.
 */
function temporaryFolder({ cwd, environment }: AgentLaunch, { filesystem }: Boundary): Environment {
  if (filesystem.allowWrite.includes(realPath(environment.TMPDIR ?? '/tmp'))) return {}
  const folder = path.join(`${cwd}.reports`, 'tmp')
  fs.mkdirSync(folder, { recursive: true })
  return { TMPDIR: folder }
}
