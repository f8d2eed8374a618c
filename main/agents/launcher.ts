import type { SandboxStatus } from '#contract/task'
import widenedPrompt from '../../resources/prompts/sandbox-widened.md?raw'
import type { Checkout } from '../git/core'
import { withOwnStash } from '../git/own-stash'
import { modelFor, type Config } from '../specs/config/model'
import type { Clock } from '../system/clock'
import type { Environment } from '../system/environment'
import type { Disposable } from '../system/lifecycle'
import { fillTemplate, plainText } from '../system/text'
import type { AgentAdapter, AgentLaunch } from './adapter'
import { AgentRunner } from './agent-runner'
import { chooseAdapter, reviewerAdapter } from './built-in'
import { HookServer } from './hook-server'
import type { Reviewer } from './one-shot'
import type { ProjectPermissions } from './permissions'
import { RateLimits } from './rate-limits'
import { AgentSandbox } from './sandbox/agent-sandbox'
import { ignoringPlaceholders } from './sandbox/placeholders'
import type { Sandbox } from './sandbox/sandbox'

export type AdapterFactory = (agent: Config['agent'], hooks: HookServer) => AgentAdapter

/** What stays the same through all the restarts of one agent. */
export interface AgentStart extends Omit<
  AgentLaunch,
  keyof Opening | 'permissions' | 'sandbox' | 'checks'
> {
  agent: Config['agent']
  config: Config
  /** Whether the rules that the user has allowed for the whole project apply to it. */
  usesProjectRules: boolean
  /** The branch that it may commit to from inside the sandbox. Its folder of refs must be Wavedeck's own. */
  branch?: string
  /** Called before each start of its program, with the conversation that it will go on with. */
  open(conversation: string | null): Opening
}

interface Opening {
  prompt: string
  /** Counts from 1, and becomes `WAVEDECK_ATTEMPT`. */
  start: number
}

/** The one place where an agent is started: for a job, for a lead's request, or for a draft. */
export class AgentLauncher implements Disposable {
  readonly rateLimits = new RateLimits()
  private readonly hooks = new HookServer()

  constructor(
    readonly permissions: ProjectPermissions,
    readonly sandbox: Sandbox,
    private readonly clock: Clock,
    private readonly adapterFor: AdapterFactory = chooseAdapter,
  ) {}

  /** Throws a problem with its remedy if the agent could not start or could not work. */
  check(agent: Config['agent'], { environment, folder }: Checkout): Promise<void> {
    return this.adapterFor(agent, this.hooks).check(environment, folder)
  }

  /** Whether an agent's commands will run in the sandbox. If so, the project's checks do from now on. */
  admit(
    { agent, config, profile }: Pick<AgentStart, 'agent' | 'config' | 'profile'>,
    environment: Environment,
  ): SandboxStatus {
    const { isSandboxed = config.customAgents[agent.name]?.sandbox } = this.adapterFor(
      agent,
      this.hooks,
    )
    return this.sandbox.admit(isSandboxed === true, profile, environment)
  }

  reviewer(agent: Config['agent']): Reviewer {
    return reviewerAdapter(agent, this.hooks)
  }

  /** The program starts with the runner's first turn. */
  start(request: AgentStart): AgentRunner {
    const { agent, config, profile, terminal, tree } = request
    const adapter = this.adapterFor(agent, this.hooks)
    // A lead has no commands.
    const sandboxStatus = request.lead ? null : this.admit(request, request.environment)
    const place = {
      worktree: request.cwd,
      stateFolder: request.stateFolder,
      branch: request.branch,
    }
    const sandbox =
      sandboxStatus === 'inside' ? new AgentSandbox(this.sandbox, place, profile) : undefined
    return new AgentRunner({
      sandbox,
      sandboxStatus,
      id: agent.name,
      name: adapter.name,
      rateLimits: this.rateLimits,
      clock: this.clock,
      terminal,
      tree,
      timeoutMs: profile.timeoutMs,
      conversation: request.conversation,
      launch: async (conversation, opened) => {
        const opening = request.open(conversation)
        const { start } = opening
        const prompt =
          opened && conversation
            ? fillTemplate(widenedPrompt, { rules: opened.join(', '), taskFile: request.taskFile })
            : opening.prompt
        const environment = sandbox ? await ignoringPlaceholders(request) : request.environment
        const checkout = { folder: request.cwd, environment }
        return adapter.launch({
          ...request,
          prompt: plainText(prompt).trim(),
          conversation,
          sandbox,
          checks: Object.values(config.gate.checks),
          profile: { ...profile, model: modelFor(config, agent.name, profile.model) },
          environment: {
            ...withOwnStash(checkout, request.stateFolder),
            WAVEDECK_TASK_FILE: request.taskFile,
            WAVEDECK_ATTEMPT: String(start),
          },
          permissions: request.usesProjectRules ? this.permissions : undefined,
        })
      },
    })
  }

  dispose(): void {
    this.hooks.dispose()
    this.sandbox.dispose()
    this.rateLimits.dispose()
  }
}
