import fs from 'node:fs'
import path from 'node:path'
import executorPrompt from '../../resources/prompts/lead/executor-start.md?raw'
import { NO_ADVICE } from '../agents/adapter'
import { writeFileAtomic } from '../system/files'
import { fillTemplate } from '../system/text'
import { isClaude, type Agent } from '../tasks/assignment'
import type { Terminal } from '../terminal/terminal'
import { makePrivateFolder, PRIVATE_FOLDER } from '../worktrees/private-folder'
import type { LeadSite } from './lead-site'

const REQUEST_FILE = 'request.md'

/** The tab in which a lead's executor and commands can be watched. */
export function executorTerminal({ terminals, job }: LeadSite): Terminal {
  const label = { kind: 'executor', ...job.address } as const
  return (terminals.findLabelled(label) ?? terminals.open(label)).terminal
}

/** Gives an executor a brief, in the lead's worktree, and gives what it said when its turn ended. */
export async function runExecutor(
  site: LeadSite,
  agent: Agent,
  brief: string,
  signal: AbortSignal,
): Promise<string> {
  const { job, launcher, checkout, standIn, conversations } = site
  await launcher.check(agent, checkout)

  const taskFile = path.join(makePrivateFolder(checkout.folder), REQUEST_FILE)
  const stateFolder = path.join(job.stateFolder, 'executor')
  writeFileAtomic(taskFile, brief)
  fs.mkdirSync(stateFolder, { recursive: true })

  const prompt = fillTemplate(executorPrompt, {
    taskFile,
    shortPath: `${PRIVATE_FOLDER}/${REQUEST_FILE}`,
  })
  let starts = 0
  const runner = launcher.start({
    agent,
    config: site.settings.config,
    terminal: executorTerminal(site),
    tree: site.processes,
    cwd: checkout.folder,
    environment: checkout.environment,
    // It may edit, since that has been approved. Commands are ours to run, after the user's rules have been asked.
    profile: { ...site.profile, permissionMode: 'acceptEdits', allow: [] },
    // The other agents would take these rules as leave to run commands.
    usesProjectRules: isClaude(agent),
    conversation: conversations.get(agent.name) ?? null,
    open: () => ({ prompt, start: ++starts }),
    taskFile,
    stateFolder,
    advisor: NO_ADVICE,
    onUsage: (usage) => job.dispatch({ type: 'spent', by: 'agent', usage }),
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
