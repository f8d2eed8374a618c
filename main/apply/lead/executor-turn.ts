import fs from 'node:fs'
import path from 'node:path'
import executorPrompt from '../../../resources/prompts/lead/executor-start.md?raw'
import { NO_ADVICE } from '../../agents/adapter'
import { AgentRunner } from '../../agents/agent-runner'
import { chooseAdapter } from '../../agents/choose-adapter'
import { modelFor, type Profile } from '../../specs/config'
import { writeFileAtomic } from '../../system/files'
import { fillTemplate } from '../../system/text'
import type { Terminal } from '../../terminal/terminal'
import { isClaude, type Agent } from '../cast'
import { makePrivateFolder, PRIVATE_FOLDER } from '../private-folder'
import type { LeadSite } from './lead-site'

const REQUEST_FILE = 'request.md'

/** The tab in which a lead's executor and commands can be watched. */
export function executorTerminal({ context, task }: LeadSite): Terminal {
  const label = { kind: 'executor', change: context.change.name, task: task.id } as const
  return (context.terminals.findLabelled(label) ?? context.terminals.open(label)).terminal
}

/** Gives an executor a brief, in the lead's worktree, and gives what it said when its turn ended. */
export async function runExecutor(
  site: LeadSite,
  agent: Agent,
  brief: string,
  signal: AbortSignal,
): Promise<string> {
  const { context, workspace, task, trees, standIn, conversations } = site
  const { folder: cwd, environment } = workspace.checkout
  const adapter = chooseAdapter(agent, context.hooks)
  await adapter.check(environment, cwd)
  const taskFile = path.join(makePrivateFolder(cwd), REQUEST_FILE)
  const stateFolder = path.join(context.store.taskState(context.change.name, task.id), 'executor')
  writeFileAtomic(taskFile, brief)
  fs.mkdirSync(stateFolder, { recursive: true })

  const terminal = executorTerminal(site)
  let attempt = 0
  const runner = new AgentRunner({
    id: agent.name,
    name: adapter.name,
    rateLimits: context.rateLimits,
    terminal,
    tree: trees.executor,
    timeoutMs: site.profile.timeoutMs,
    conversation: conversations.get(agent.name) ?? null,
    launch: (conversation) =>
      adapter.launch({
        terminal,
        tree: trees.executor,
        cwd,
        environment: {
          ...environment,
          WAVEDECK_TASK_FILE: taskFile,
          WAVEDECK_ATTEMPT: String(++attempt),
        },
        profile: executorProfile(site, agent),
        prompt: fillTemplate(executorPrompt, {
          taskFile,
          shortPath: `${PRIVATE_FOLDER}/${REQUEST_FILE}`,
        }).trim(),
        taskFile,
        conversation,
        advisor: NO_ADVICE,
        // The others would take these rules as leave to run commands.
        permissions: isClaude(agent) ? context.permissions : undefined,
        onUsage: (usage) => workspace.noteUsage('agent', usage),
        stateFolder,
      }),
  })
  standIn.follow(runner)
  try {
    return (await runner.nextTurn(signal)).message
  } finally {
    if (runner.conversation) conversations.set(agent.name, runner.conversation)
    await runner.end()
    standIn.follow(undefined)
  }
}

/** It may edit, since that has been approved. Commands are ours to run, after the user's rules have been asked. */
function executorProfile({ context, profile }: LeadSite, agent: Agent): Profile {
  return {
    ...profile,
    model: modelFor(context.settings.config, agent.name, profile.model),
    permissionMode: 'acceptEdits',
    allow: [],
  }
}
