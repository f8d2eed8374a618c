import type { Checkout } from '../git/core'
import { withOwnStash } from '../git/own-stash'
import { modelFor, type Config } from '../specs/config/model'
import type { Clock } from '../system/clock'
import type { Disposable } from '../system/lifecycle'
import { plainText } from '../system/text'
import type { AgentAdapter, AgentLaunch } from './adapter'
import { AgentRunner } from './agent-runner'
import { chooseAdapter, reviewerAdapter } from './built-in'
import { HookServer } from './hook-server'
import type { Reviewer } from './one-shot'
import type { ProjectPermissions } from './permissions'
import { RateLimits } from './rate-limits'

export type AdapterFactory = (agent: Config['agent'], hooks: HookServer) => AgentAdapter

/** What stays the same through all the restarts of one agent. */
export interface AgentStart extends Omit<AgentLaunch, keyof Opening | 'permissions'> {
  agent: Config['agent']
  config: Config
  /** The user's choice for this very agent, which outranks the configuration. */
  chosenModel?(): string | undefined
  /** Whether the rules that the user has allowed for the whole project apply to it. */
  usesProjectRules: boolean
  /** Called before each start of its program, with the conversation that it will go on with. */
  open(conversation: string | null): Opening
}

interface Opening {
  prompt: string
  command?: AgentLaunch['command']
  /** Counts from 1, and becomes `WAVEDECK_ATTEMPT`. */
  start: number
}

/** The one place where an agent is started: for a job, for a lead's request, or for a draft. */
export class AgentLauncher implements Disposable {
  readonly rateLimits = new RateLimits()
  private readonly hooks = new HookServer()

  constructor(
    readonly permissions: ProjectPermissions,
    private readonly clock: Clock,
    private readonly adapterFor: AdapterFactory = chooseAdapter,
  ) {}

  /** Throws a problem with its remedy if the agent could not start or could not work. */
  check(agent: Config['agent'], { environment, folder }: Checkout): Promise<void> {
    return this.adapterFor(agent, this.hooks).check(environment, folder)
  }

  reviewer(agent: Config['agent']): Reviewer {
    return reviewerAdapter(agent, this.hooks)
  }

  /** The program starts with the runner's first turn. */
  start(request: AgentStart): AgentRunner {
    const { agent, config, profile, terminal, tree } = request
    const adapter = this.adapterFor(agent, this.hooks)
    return new AgentRunner({
      id: agent.name,
      name: adapter.name,
      rateLimits: this.rateLimits,
      clock: this.clock,
      terminal,
      tree,
      timeoutMs: profile.timeoutMs,
      conversation: request.conversation,
      launch: (conversation) => {
        const { prompt, command, start } = request.open(conversation)
        const checkout = { folder: request.cwd, environment: request.environment }
        return adapter.launch({
          ...request,
          prompt: plainText(prompt).trim(),
          command,
          conversation,
          profile: {
            ...profile,
            model: request.chosenModel?.() ?? modelFor(config, agent.name, profile.model),
          },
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
    this.rateLimits.dispose()
  }
}
