import resumePrompt from '../../resources/prompts/resume.md?raw'
import startPrompt from '../../resources/prompts/start.md?raw'
import withWordsPrompt from '../../resources/prompts/with-words.md?raw'
import type { Advisor } from '../agents/adapter'
import { AgentRunner } from '../agents/agent-runner'
import { chooseAdapter } from '../agents/choose-adapter'
import { profileFor, type Config } from '../specs/config'
import type { Task } from '../specs/plan/model'
import type { ProcessTree } from '../system/process-tree'
import { fillTemplate, plainText } from '../system/text'
import type { Terminal } from '../terminal/terminal'
import type { RunContext } from './run-context'
import { TASK_FILE_NAME } from './task-file'
import type { TaskWorkspace } from './task-workspace'
import { PRIVATE_FOLDER } from './worktree-setup'

/** An argument has a limit, of 32 KB for a whole command line on Windows. */
const MAX_INLINE_BYTES = 16_000

interface TaskAgentInput {
  context: RunContext
  workspace: TaskWorkspace
  task: Task
  config: Config
  terminal: Terminal
  tree: ProcessTree
  advisor: Advisor
  /** What the user has just said to it, if that is why it starts. */
  followUp: string | undefined
}

/** The agent for a task, as the configuration and the task's profile describe it. */
export function createTaskAgent({
  context,
  workspace,
  task,
  config,
  terminal,
  tree,
  advisor,
  followUp,
}: TaskAgentInput): AgentRunner {
  const chosen = context.change.agentOf(task.id, config)
  const adapter = chooseAdapter(chosen, context.hooks)
  const profile = profileFor(config, task.profile)
  const taskFile = workspace.file.path
  const promptValues = { id: task.id, taskFile, shortPath: `${PRIVATE_FOLDER}/${TASK_FILE_NAME}` }

  // The user's own words open the turn, once. They are in the task file too, whatever their length.
  let unsaid = followUp
  const openingFor = (conversation: string | null) => {
    const isFirst = context.change.spawned && workspace.record.feedback.length === 0
    const words = conversation ? unsaid : isFirst && task.description
    if (words && Buffer.byteLength(words) <= MAX_INLINE_BYTES)
      return fillTemplate(withWordsPrompt, { ...promptValues, words })
    return fillTemplate(conversation ? resumePrompt : startPrompt, promptValues)
  }

  const agent = new AgentRunner({
    id: chosen.name,
    rateLimits: context.rateLimits,
    name: adapter.name,
    terminal,
    tree,
    timeoutMs: context.timeoutMs ?? profile.timeoutMs,
    conversation: workspace.record.conversation,
    launch(conversation) {
      const attempt = workspace.record.attempts + 1
      workspace.remember({ attempts: attempt })
      if (attempt > 1) terminal.note(`Start ${attempt} of ${task.id}`)
      const prompt = plainText(openingFor(conversation)).trim()
      unsaid = undefined
      return adapter.launch({
        terminal,
        tree,
        cwd: workspace.checkout.folder,
        environment: { ...workspace.checkout.environment, WAVEDECK_ATTEMPT: String(attempt) },
        profile,
        prompt,
        taskFile,
        conversation,
        advisor,
        permissions: context.permissions,
        commandsFolder: chosen.name === 'claude' ? context.commandsFolder() : undefined,
        onUsage: (usage) => workspace.noteUsage('agent', usage),
        stateFolder: context.store.taskState(context.change.name, task.id),
      })
    },
  })
  agent.onDidChange(() => {
    const { conversation } = agent
    if (conversation !== workspace.record.conversation) workspace.remember({ conversation })
  })
  return agent
}
