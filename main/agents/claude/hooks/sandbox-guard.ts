import type { AgentLaunch } from '../../adapter'
import { mayConcern } from '../../permission-rules'
import type { AgentSandbox } from '../../sandbox/agent-sandbox'
import type { Boundary } from '../../sandbox/boundary'
import { refusalWords, refusedHosts } from '../../sandbox/refusals'
import { hostsIn } from '../../sandbox/rules'
import type { HookOf } from './hook-payload'
import { readOwnRules } from '../own-settings'
import { readOwnSandbox, runsUnasked } from '../sandbox-settings'

/**
 * Prefixed to a command that is approved without asking the user. Because of the `cd`, no setting
 * can exclude the command from the sandbox. The test stops the command if there is no sandbox after
 * all, as when an administrator has switched it off.
 */
const ONLY_INSIDE =
  'cd .; [ "$SANDBOX_RUNTIME" = 1 ] || { echo "There is no sandbox. Ask to run this outside it." >&2; exit 1; }'

/**
 * Approves the commands that the sandbox makes safe, and asks the user to open the sandbox when it
 * blocks one.
 */
export class SandboxGuard {
  /** The sandbox rules that the program was started with. */
  private readonly opened: string[]
  private refused: string[] = []

  constructor(
    private readonly launch: Pick<AgentLaunch, 'cwd' | 'environment'>,
    private readonly sandbox: AgentSandbox,
    private readonly boundary: Boundary,
  ) {
    this.opened = sandbox.rules
  }

  beforeTool(): void {
    this.boundary.prepare()
  }

  /** Claude Code asks about a command that it cannot parse, such as a loop, although it would run inside. */
  approve(hook: HookOf<'PermissionRequest'>): object | undefined {
    const { tool_name: tool, tool_input: input, permission_mode: mode } = hook
    const { command, dangerouslyDisableSandbox: leaves } = input
    if (tool !== 'Bash' || typeof command !== 'string' || leaves || !runsUnasked(mode))
      return undefined
    const { cwd, environment } = this.launch
    const { ask, deny } = readOwnRules(cwd, environment)
    const outside = readOwnSandbox(cwd, environment).excludedCommands.map((each) => `Bash(${each})`)
    if ([...ask, ...deny, ...outside].some((rule) => mayConcern(rule, command))) return undefined
    return { behavior: 'allow', updatedInput: { ...input, command: `${ONLY_INSIDE}\n${command}` } }
  }

  /**
   * If the agent asks to leave the sandbox right after a folder or a service was blocked, the user
   * is asked to open only that.
   */
  async narrowRequest(
    { tool_input: input }: HookOf<'PermissionRequest'>,
    abandoned: AbortSignal,
  ): Promise<object | undefined> {
    if (!input.dangerouslyDisableSandbox || this.refused.length === 0) return undefined
    const message = await this.widen(this.refused, abandoned)
    return message === undefined ? undefined : { behavior: 'deny', message }
  }

  /** Gives what the model is to be told. A host that the command did well without, such as for telemetry, is not asked for. */
  async afterTool(
    hook: HookOf<'PostToolUse' | 'PostToolUseFailure'>,
    abandoned: AbortSignal,
  ): Promise<string | undefined> {
    const { command } = hook.tool_input
    if (hook.tool_name !== 'Bash' || typeof command !== 'string') return undefined
    const hasFailed = hook.hook_event_name === 'PostToolUseFailure'
    const output = hasFailed
      ? hook.error
      : `${hook.tool_response.stdout}\n${hook.tool_response.stderr}`
    const isNew = (rule: string) => !this.opened.includes(rule)
    this.refused = this.sandbox.refusedIn(output, this.launch.environment).filter(isNew)

    const isNamed = (rule: string) =>
      hostsIn([rule]).some((host) => command.includes(host.replace(/:\d+$/, '')))
    // In a pipe, only the last command's failure shows.
    const isNeeded = (rule: string) => hasFailed || isNamed(rule) || /\b(403|proxy)\b/i.test(output)
    const hosts = refusedHosts(output).filter((rule) => isNew(rule) && isNeeded(rule))
    return hosts.length > 0 ? this.widen(hosts, abandoned) : undefined
  }

  private async widen(rules: string[], abandoned: AbortSignal): Promise<string | undefined> {
    const answer = await this.sandbox.request(rules, abandoned)
    if (answer === undefined) return undefined
    if (answer !== true) return refusalWords(rules, answer)
    this.sandbox.restartWith(rules)
    // The program is ended before it takes another step, and that ends this request.
    if (!abandoned.aborted)
      await new Promise((resolve) => abandoned.addEventListener('abort', resolve))
    return undefined
  }
}
