import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import type { Environment } from '../../system/environment'
import { unlessMissing, writeFileAtomic } from '../../system/files'
import { quoteForShell } from '../../system/programs/shell'
import type { AgentLaunch } from '../adapter'
import { coversCommand } from '../permission-rules'
import type { AgentSandbox } from '../sandbox/agent-sandbox'
import type { Boundary } from '../sandbox/boundary'
import { networkPrelude } from '../sandbox/network-prelude'
import { readOwnSettings } from './own-settings'

const words = z.array(z.string()).catch([])
const ownSchema = z.object({
  sandbox: z.object({
    excludedCommands: words,
    network: z.object({ allowedDomains: words }).catch({ allowedDomains: [] }),
  }),
})

/** What the user's own settings say of Claude Code's sandbox. */
export function readOwnSandbox(folder: string, environment: Environment) {
  const all = readOwnSettings(folder, environment, ownSchema).map(({ sandbox }) => sandbox)
  return {
    excludedCommands: all.flatMap((each) => each.excludedCommands),
    hosts: all.flatMap((each) => each.network.allowedDomains),
  }
}

/** In the other modes, the user has chosen to be asked, or to have nothing changed. */
export function runsUnasked(permissionMode: string): boolean {
  return ['acceptEdits', 'auto', 'dontAsk'].includes(permissionMode)
}

/** With any sandbox on, the user's own included, Claude Code sends hooks only to hosts that it allows. */
export function hookHostSettings(hookUrl: string): object {
  return { network: { allowedDomains: [new URL(hookUrl).host] } }
}

/** The `sandbox` key of Claude Code's settings, for one start. */
export function sandboxSettings(
  launch: Pick<AgentLaunch, 'profile' | 'environment' | 'checks' | 'planMode'>,
  { sandbox, boundary }: { sandbox: AgentSandbox; boundary: Boundary },
  hookUrl: string,
): object {
  const { allowRules, coversChecks, policy } = sandbox
  const patterns = (pattern: RegExp) => allowRules.flatMap((rule) => pattern.exec(rule)?.[1] ?? [])
  // A rule for a check is there to spare a prompt, and the check runs the agent's own code.
  const isForCheck = (pattern: string) =>
    launch.checks.some(
      (command) => command === pattern || coversCommand(`Bash(${pattern})`, 'Bash', command),
    )
  const allowed = patterns(/^Bash\((.+)\)$/s)
  return {
    enabled: true,
    failIfUnavailable: true,
    autoAllowBashIfSandboxed: !launch.planMode && runsUnasked(launch.profile.permissionMode),
    // Commands that the user has allowed run outside the sandbox.
    excludedCommands: coversChecks
      ? allowed.filter((pattern) => !isForCheck(pattern))
      : [...allowed, ...launch.checks],
    filesystem: boundary.filesystem,
    network: {
      // Its own prompt for a host comes after the turn, and can be answered only in the terminal.
      strictAllowlist: true,
      allowedDomains: [
        new URL(hookUrl).host,
        ...boundary.hosts,
        // With a strict allowlist Claude Code ignores the hosts in a project's settings, so they
        // are repeated here.
        ...patterns(/^WebFetch\(domain:(.*\w\.\w+)\)$/),
        ...readOwnSandbox(policy.root, launch.environment).hosts,
      ],
      allowLocalBinding: true,
      allowAllUnixSockets: false,
    },
  }
}

/** Claude Code's sandbox replaces the Git settings of the environment with those for its proxy, and both are needed. */
function gitPrelude({ GIT_CONFIG_PARAMETERS: settings }: Environment): string {
  if (!settings) return ''
  const quoted = quoteForShell(settings)
  return `case $GIT_CONFIG_PARAMETERS in
  *${quoted}*) ;;
  *) export GIT_CONFIG_PARAMETERS=${quoted}"\${GIT_CONFIG_PARAMETERS:+ $GIT_CONFIG_PARAMETERS}" ;;
esac
`
}

/** Claude Code runs the file that `CLAUDE_ENV_FILE` names before each command. The user's own is run too. */
export function sandboxEnvironment(
  { environment, stateFolder }: Pick<AgentLaunch, 'environment' | 'stateFolder'>,
  { hosts, variables }: Boundary,
): Environment {
  const { CLAUDE_ENV_FILE: usersFile } = environment
  const own = usersFile && unlessMissing(() => fs.readFileSync(usersFile, 'utf8'))
  const file = path.join(stateFolder, 'before-command.sh')
  const script = gitPrelude(environment) + networkPrelude(hosts) + (own ?? '')
  writeFileAtomic(file, script, { durable: false, isPrivate: true })
  return { ...environment, ...variables, CLAUDE_ENV_FILE: file }
}
