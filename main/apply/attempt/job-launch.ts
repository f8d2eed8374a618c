import type { Advisor } from '../../agents/adapter'
import type { AgentRunner } from '../../agents/agent-runner'
import type { AgentStart } from '../../agents/launcher'
import { Lead } from '../../delegation/lead'
import type { Profile } from '../../specs/config/keys/profiles'
import { profileFor, type Config } from '../../specs/config/model'
import { assignmentOf, isClaude, type Agent } from '../../tasks/assignment'
import { hasOwnRefFolder } from '../../tasks/branches'
import { hasSealedTests } from '../../tasks/second-opinions'
import { imagesIn } from '../../worktrees/images'
import { privateRepositoryOf, unreadableFor } from '../../worktrees/tester-worktree'
import type { AttemptContext, AttemptServices } from './context'
import { RolesNotice } from './roles-notice'

export interface LaunchOptions {
  agent: Agent
  config: Config
  timeoutMs: number | undefined
}

/** What a job's agent is started with: its model, what it may reach, its hooks, and a lead's tools. */
export class JobLaunch {
  /** Set if it delegates its edits. */
  readonly lead: Lead | undefined
  private readonly profile: Profile
  private readonly unreadable: string[]

  constructor(
    private readonly services: Omit<AttemptServices, 'clock'>,
    private readonly context: AttemptContext,
    private readonly options: LaunchOptions,
  ) {
    const { job, worktree } = context
    const { config } = options
    this.profile = profileFor(config, job.task.profile)
    this.unreadable = hasSealedTests(job, config)
      ? unreadableFor(job, services.worktrees.store, worktree.checkout.environment)
      : []
    this.lead = assignmentOf(job, config).delegate ? this.createLead() : undefined
  }

  start(open: AgentStart['open']): AgentRunner {
    const { services, profile, unreadable, lead } = this
    const { job, worktree, terminal, processes, briefing } = this.context
    const { agent, config, timeoutMs } = this.options
    return services.launcher.start({
      ...{ agent, config, terminal, lead },
      tree: processes.agent,
      cwd: worktree.checkout.folder,
      environment: worktree.checkout.environment,
      profile: { ...profile, timeoutMs: timeoutMs ?? profile.timeoutMs },
      chosenModel: () => this.chosenModel(),
      onModelChosen: (model) => job.dispatch({ type: 'modelChosen', model }),
      planMode: job.awaitsPlan
        ? { isOn: () => job.awaitsPlan, onLeft: () => job.dispatch({ type: 'leftPlanMode' }) }
        : undefined,
      usesProjectRules: true,
      imageFolder: imagesIn(job.imageFolder),
      branch:
        hasOwnRefFolder(job.place.branch) && !job.place.isGuest && !job.isTester
          ? job.place.branch
          : undefined,
      privateRepository: job.isTester ? privateRepositoryOf(worktree.checkout.folder) : undefined,
      unreadable,
      conversation: job.state.agent.conversation,
      open,
      taskFile: briefing.file.path,
      stateFolder: job.stateFolder,
      advisor: this.advisor(),
      commandsFolder: isClaude(agent)
        ? services.links.commandsFolder({ forLead: lead !== undefined })
        : undefined,
      onUsage: (usage) => job.dispatch({ type: 'spent', by: 'agent', usage }),
    })
  }

  /** A model's name belongs to the agent that it was chosen for. */
  private chosenModel(): string | undefined {
    const { task, state, group, entrant } = this.context.job
    const { agent, config } = this.options
    const isAsSpawned = [null, task.agent ?? config.agent.name].includes(state.agent.handedTo)
    const switched = isClaude(agent) ? state.agent.model : null
    if (switched) return switched
    if (entrant?.agent)
      return entrant.agent.toLowerCase() === agent.name.toLowerCase()
        ? (entrant.model ?? undefined)
        : undefined
    const isSameAgent = agent.name === assignmentOf(this.context.job.owner, config).agent.name
    return isAsSpawned && (isSameAgent || !this.context.job.isTester)
      ? group.launchChoices.model
      : undefined
  }

  private createLead(): Lead {
    const { profile, unreadable } = this
    const { settings, launcher, checks, terminals, links } = this.services
    const { job, repository, worktree, processes, progress } = this.context
    return new Lead({
      ...{ job, settings, launcher, checks, terminals, repository, worktree, profile, unreadable },
      board: links.board,
      checkout: worktree.checkout,
      processes: processes.executor,
      checkpoint: (signal) => progress.checkpoint(settings, signal),
      onActivity: () => links.onActivity(job),
      onUsage: (usage) => job.dispatch({ type: 'spent', by: 'supervisor', usage }),
    })
  }

  private advisor(): Advisor {
    const { job, repository, planning, supervisor } = this.context
    const roles = new RolesNotice(job, this.services.settings, repository)
    return {
      beforeStep: () => planning.beforeStep(),
      beforeTool: () => roles.news(),
      afterEdit: (file) => planning.afterEdit(file),
      afterTool: () => this.services.links.onActivity(job),
      onPrompt: (prompt) => planning.onPrompt(prompt),
      obey: (prompt) => roles.obey(prompt),
      onContextLost() {
        planning.onContextLost()
        roles.forget()
      },
      triage: (question, signal) => supervisor.triage(question, signal),
    }
  }
}
