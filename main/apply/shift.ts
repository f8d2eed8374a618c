import resumePrompt from '../../resources/prompts/resume.md?raw'
import startPrompt from '../../resources/prompts/start.md?raw'
import withWordsPrompt from '../../resources/prompts/with-words.md?raw'
import type { Advisor, AgentAdapter, AgentSession } from '../agents/adapter'
import { AgentRunner } from '../agents/agent-runner'
import { chooseAdapter } from '../agents/choose-adapter'
import { modelFor, profileFor, type Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import { DisposableStore } from '../system/lifecycle'
import { fillTemplate, plainText } from '../system/text'
import { attendTo } from './attendance'
import { castOf, isClaude, type Agent } from './cast'
import { summarizeForSuccessor } from './hand-over'
import { Lead } from './lead/lead'
import { PRIVATE_FOLDER } from './private-folder'
import { RolesNotice } from './roles-notice'
import type { Supervision } from './supervision'
import { TASK_FILE_NAME } from './task-file'
import type { TaskPlanning } from './task-planning'
import type { TaskSite } from './task-site'

/** An argument has a limit, of 32 KB for a whole command line on Windows. */
const MAX_INLINE_BYTES = 16_000

interface ShiftInput extends TaskSite {
  task: Task
  config: Config
  planning: TaskPlanning
  supervision: Supervision
}

/** One agent's time on a task, through all its restarts. Another may take the task up after it. */
export class Shift {
  readonly runner: AgentRunner
  private readonly store = new DisposableStore()
  private readonly adapter: AgentAdapter
  private readonly lead: Lead | undefined
  /** What the user has just said to it, if that is why it starts. */
  private unsaid: string | undefined

  static async begin(agent: Agent, input: ShiftInput): Promise<Shift> {
    const { workspace } = input
    const { conversation, attempts } = workspace.record
    // A record with a conversation and no agent's name is Claude Code's.
    const workedBy = workspace.record.workedBy ?? (conversation ? 'claude' : agent.name)
    if (workedBy !== agent.name && attempts > 0) {
      workspace.briefing.keepFeedback(await summarizeForSuccessor(input, workedBy))
      workspace.remember({ conversation: null, workedBy: agent.name })
    }
    return new Shift(agent, input)
  }

  private constructor(
    readonly agent: Agent,
    private readonly input: ShiftInput,
  ) {
    const { context, workspace, terminal, trees, progress, planning, task, config } = input
    this.adapter = chooseAdapter(agent, context.hooks)
    const isLead = castOf(context.change, task.id, config).delegate !== null
    this.lead = isLead ? new Lead(input, task, profileFor(config, task.profile)) : undefined

    this.store.add(planning.open({ hasSlashCommands: isClaude(agent) && !isLead }))
    this.unsaid = workspace.briefing.takeFollowUps()
    workspace.briefing.write(task, config)
    this.store.add(workspace.briefing.watchTicks())

    const runner = new AgentRunner({
      id: agent.name,
      name: this.adapter.name,
      rateLimits: context.rateLimits,
      terminal,
      tree: trees.agent,
      timeoutMs: context.timeoutMs ?? profileFor(config, task.profile).timeoutMs,
      conversation: workspace.record.conversation,
      launch: (conversation) => this.launch(conversation),
    })
    this.runner = runner
    runner.onDidChange(() => {
      const { conversation } = runner
      if (conversation !== workspace.record.conversation) workspace.remember({ conversation })
    })
    progress.follow(runner, this.lead?.standIn)
    this.store.add(attendTo(runner, { context, workspace, progress, id: task.id }))
  }

  async end(): Promise<void> {
    this.store.dispose()
    await Promise.all([this.runner.end(), this.lead?.end()])
  }

  private launch(conversation: string | null): Promise<AgentSession> {
    const { context, workspace, terminal, trees, task, config } = this.input
    const { agent, lead } = this
    const attempt = workspace.record.attempts + 1
    workspace.remember({
      attempts: attempt,
      workedBy: agent.name,
      ...(!conversation && { rolesTold: null }),
    })
    if (attempt > 1) terminal.note(`Start ${attempt} of ${task.id}`)
    const profile = profileFor(config, task.profile)
    return this.adapter.launch({
      terminal,
      tree: trees.agent,
      cwd: workspace.checkout.folder,
      environment: { ...workspace.checkout.environment, WAVEDECK_ATTEMPT: String(attempt) },
      profile: { ...profile, model: modelFor(config, agent.name, profile.model) },
      prompt: plainText(this.opening(conversation)).trim(),
      taskFile: workspace.briefing.file.path,
      conversation,
      advisor: this.advisor(),
      permissions: context.permissions,
      commandsFolder: isClaude(agent)
        ? context.commandsFolder({ forLead: lead !== undefined })
        : undefined,
      lead,
      onUsage: (usage) => workspace.noteUsage('agent', usage),
      stateFolder: context.store.taskState(context.change.name, task.id),
    })
  }

  /** The user's own words open the turn, once. They are in the task file too, whatever their length. */
  private opening(conversation: string | null): string {
    const { context, workspace, task } = this.input
    const values = {
      id: task.id,
      taskFile: workspace.briefing.file.path,
      shortPath: `${PRIVATE_FOLDER}/${TASK_FILE_NAME}`,
    }
    const isFirst = context.change.spawned && workspace.record.feedback.length === 0
    const words = conversation ? this.unsaid : isFirst && task.description
    this.unsaid = undefined
    if (words && Buffer.byteLength(words) <= MAX_INLINE_BYTES)
      return fillTemplate(withWordsPrompt, { ...values, words })
    return fillTemplate(conversation ? resumePrompt : startPrompt, values)
  }

  private advisor(): Advisor {
    const { context, workspace, planning, supervision, task } = this.input
    const roles = new RolesNotice(context, workspace)
    return {
      beforeStep: () => planning.beforeStep(),
      beforeTool: () => roles.news(),
      afterEdit: (file) => planning.afterEdit(file),
      afterTool: () => context.noteActivity(context.change.name, task.id),
      onPrompt: (prompt) => planning.onPrompt(prompt),
      obey: (prompt) => roles.obey(prompt),
      onContextLost() {
        planning.onContextLost()
        roles.forget()
      },
      triage: (question, signal) => supervision.triage(question, signal),
    }
  }
}
