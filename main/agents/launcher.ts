import type { SandboxStatus } from '#contract/task'
import widenedPrompt from '../../resources/prompts/sandbox-widened.md?raw'
import { withOwnStash } from '../git/agent/own-stash'
import { withPrivateGit } from '../git/agent/private-git'
import type { Checkout } from '../git/core'
import { modelFor, type Config } from '../specs/config/model'
import type { Clock } from '../system/clock'
import type { Environment } from '../system/environment'
import type { Disposable } from '../system/lifecycle'
import { reason } from '../system/reason'
import { fillTemplate, plainText } from '../system/text'
import type { AgentAdapter, AgentLaunch, AgentPlace } from './adapter'
import { AgentEnded, AgentRunner } from './agent-runner'
import { chooseAdapter, reviewerAdapter } from './built-in'
import { HookServer } from './hook-server'
import type { Reviewer } from './one-shot'
import type { ProjectPermissions } from './permissions'
import { RateLimits } from './rate-limits'
import { AgentSandbox } from './sandbox/agent-sandbox'
import { ignoringPlaceholders } from './sandbox/placeholders'
import type { Sandbox } from './sandbox/sandbox'
import { StartupDialogs } from './startup-dialogs'
import type { AgentStatus } from './status'

export type AdapterFactory = (agent: Config['agent'], hooks: HookServer) => AgentAdapter

/** What stays the same through all the restarts of one agent. */
export interface AgentStart extends Omit<
  AgentLaunch,
  keyof Opening | 'permissions' | 'sandbox' | 'checks'
> {
  agent: Config['agent']
  config: Config
  /** The user's choice for this very agent, which outranks the configuration. */
  chosenModel?(): string | undefined
  /** Whether the rules that the user has allowed for the whole project apply to it. */
  usesProjectRules: boolean
  /** The branch that it may commit to from inside the sandbox. Its folder of refs must be Wavedeck's own. */
  branch?: string
  /** The repository that its `git` works in, if nothing of its work may reach the project's. */
  privateRepository?: string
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
  private readonly startupDialogs = new Map<string, StartupDialogs>()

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
    { agent, profile }: Pick<AgentStart, 'agent' | 'profile'>,
    environment: Environment,
  ): SandboxStatus {
    const adapter = this.adapterFor(agent, this.hooks)
    const isClaude = agent.name === 'claude' && !agent.command
    const isWhole =
      agent.sandbox !== false && (adapter.canBeEnclosed?.(profile) ?? agent.sandbox === true)
    return this.sandbox.admit(adapter.isSandboxed ?? isWhole, profile, environment, {
      isClaude,
      isWhole,
    })
  }

  /** Finds out, before a run, whether the agent will ask for trust in the repository. */
  lookUpTrust(agent: Config['agent'], { environment, folder }: Checkout): void {
    const { trust } = this.adapterFor(agent, this.hooks)
    this.dialogsOf(agent).isTrusted ||= trust?.isGiven(environment, folder) ?? true
  }

  lacksTrust(agent: Config['agent']): boolean {
    return this.dialogsOf(agent).isTrusted === false
  }

  /**
   * Asks the user to trust the folder now, because after minutes of set-up they may have left. One
   * job asks on behalf of all.
   */
  async obtainTrust(
    agent: Config['agent'],
    place: AgentPlace,
    report: (status: AgentStatus) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const { name, trust } = this.adapterFor(agent, this.hooks)
    const dialogs = this.dialogsOf(agent)
    const show = (isOpen: boolean) =>
      report(
        isOpen
          ? { state: 'waiting_input', reason: reason('startup_dialog') }
          : { state: 'starting', reason: reason('launching', { agent: name }) },
      )
    while (trust && this.lacksTrust(agent)) {
      let isAccepted: boolean
      if (dialogs.claim(place, dialogs.answers)) {
        try {
          isAccepted = dialogs.isTrusted = await trust.ask(place, show, signal)
          dialogs.release(place, isAccepted ? 'answered' : 'refused')
        } finally {
          dialogs.release(place, 'withdrawn')
        }
      } else {
        report({ state: 'starting', reason: reason('waits_for_dialog', { agent: name }) })
        isAccepted = await dialogs.passed(signal)
      }
      if (!isAccepted) throw new AgentEnded('quit', reason('stopped'))
      report({ state: 'starting', reason: reason('preparing') })
    }
  }

  reviewer(agent: Config['agent']): Reviewer {
    const reviewer = reviewerAdapter(agent, this.hooks)
    if (agent.sandbox === false || !this.adapterFor(agent, this.hooks).canBeEnclosed)
      return reviewer
    return {
      name: reviewer.name,
      ask: (shot, signal) =>
        reviewer.ask({ ...shot, policy: this.sandbox.policyForReviewer(shot.environment) }, signal),
    }
  }

  /** The program starts with the runner's first turn. */
  start(request: AgentStart): AgentRunner {
    const { agent, config, profile, terminal, tree } = request
    const { stateFolder, privateRepository: repository } = request
    const adapter = this.adapterFor(agent, this.hooks)
    // A lead has no commands.
    const sandboxStatus = request.lead ? null : this.admit(request, request.environment)
    const place = {
      worktree: request.cwd,
      stateFolder,
      branch: request.branch,
      unreadable: request.unreadable,
    }
    const sandbox =
      sandboxStatus === 'inside' ? new AgentSandbox(this.sandbox, place, profile) : undefined
    let opening: Opening | undefined
    return new AgentRunner({
      sandbox,
      sandboxStatus,
      id: agent.name,
      name: adapter.name,
      rateLimits: this.rateLimits,
      startupDialogs: this.dialogsOf(agent),
      clock: this.clock,
      terminal,
      tree,
      timeoutMs: profile.timeoutMs,
      conversation: request.conversation,
      launch: async (conversation, { isRepeat, opened }) => {
        if (!opening || !isRepeat) opening = request.open(conversation)
        const { command, start } = opening
        const prompt =
          opened && conversation
            ? fillTemplate(widenedPrompt, { rules: opened.join(', '), taskFile: request.taskFile })
            : opening.prompt
        const environment = sandbox ? await ignoringPlaceholders(request) : request.environment
        const checkout = { folder: request.cwd, environment }
        return adapter.launch({
          ...request,
          prompt: plainText(prompt).trim(),
          command,
          conversation,
          sandbox,
          checks: Object.values(config.gate.checks),
          profile: {
            ...profile,
            model: request.chosenModel?.() ?? modelFor(config, agent.name, profile.model),
          },
          environment: {
            ...(repository
              ? withPrivateGit(checkout, { repository, stateFolder })
              : withOwnStash(checkout, stateFolder)),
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

  private dialogsOf({ name }: Config['agent']): StartupDialogs {
    const dialogs = this.startupDialogs.get(name) ?? new StartupDialogs()
    this.startupDialogs.set(name, dialogs)
    return dialogs
  }
}
