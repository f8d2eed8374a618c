import path from 'node:path'
import { msg } from '#contract/message'
import { inEnglish } from '#contract/messages/render'
import type { Reason } from '#contract/reason'
import sentBackPrompt from '../../../resources/prompts/draft/sent-back.md?raw'
import type { Usage } from '#contract/usage'
import startPrompt from '../../../resources/prompts/draft/start.md?raw'
import { NO_ADVICE } from '../../agents/adapter'
import { AgentEnded, type AgentRunner } from '../../agents/agent-runner'
import { closingQuestion } from '../../agents/endings/closing-question'
import type { AgentStatus } from '../../agents/status'
import type { RunServices } from '../../apply/run'
import type { Config } from '../../specs/config'
import type { Environment } from '../../system/environment'
import { errorMessage, problemMessage, refusal } from '../../system/problem'
import { ProcessTree } from '../../system/processes/process-tree'
import { reason } from '../../system/reason'
import { fillTemplate, shortened } from '../../system/text'
import { BRIEF_FILE, writeDraftBrief } from './brief'
import { DRAFT_FOLDER, type DraftFolder, type DraftRecord } from './draft-folder'
import { validateDraft } from './validate'

/** After this many invalid drafts a person must step in, since more tries would only cost money. */
const MAX_TRIES = 5
const MAX_PROBLEMS_TOLD = 30

export type DraftServices = Pick<
  RunServices,
  'store' | 'settings' | 'launcher' | 'worktrees' | 'terminals' | 'log'
> & { onUsage: (usage: Partial<Usage>) => void }

/** One agent at work on a draft, sent back until the draft is valid. */
export class Drafter {
  readonly runner: AgentRunner
  private readonly stopping = new AbortController()
  private readonly tree: ProcessTree
  private attempts = 0

  constructor(
    private readonly services: DraftServices,
    readonly folder: DraftFolder,
    /** The configuration that the user approved when requesting the draft. */
    private readonly config: Config,
    environment: Environment,
    private readonly agent: Config['agent'],
  ) {
    const { change, worktree, stateFolder } = folder
    const { stage, conversation, conversationWith } = this.record

    const terminal = services.terminals.forDraft(change, folder.designer)
    const briefFile = path.join(worktree, BRIEF_FILE)
    const prompt = fillTemplate(startPrompt, {
      stage,
      change,
      briefFile,
      shortPath: BRIEF_FILE,
    }).trim()
    this.tree = new ProcessTree(folder.processTag)
    this.runner = services.launcher.start({
      ...{ agent, config, terminal, stateFolder },
      tree: this.tree,
      cwd: worktree,
      environment: { ...environment, WAVEDECK_CHANGE: change, WAVEDECK_STAGE: stage },
      profile: config.common,
      usesProjectRules: true,
      conversation: conversationWith === agent.name ? conversation : null,
      open: () => ({ prompt, start: ++this.attempts }),
      taskFile: briefFile,
      advisor: NO_ADVICE,
      onUsage: services.onUsage,
    })
  }

  get status(): AgentStatus {
    if (this.runner.isFrozen) return { state: 'paused', reason: reason('paused') }
    return this.runner.status ?? { state: 'reviewing', reason: reason('validating') }
  }

  stop(): void {
    this.stopping.abort()
  }

  /** Resolves with the agent's final status, which is also saved with the draft. */
  async run(): Promise<AgentStatus> {
    const { folder, runner, agent } = this
    const ended = await this.draft()
    folder.update({ ended, conversation: runner.conversation, conversationWith: agent.name })
    this.services.terminals
      .forDraft(folder.change, folder.designer)
      .note(inEnglish(ended.reason.text))
    return ended
  }

  private async draft(): Promise<AgentStatus> {
    try {
      await this.tree.end()
      this.writeBrief()
      return await this.draftUntilValid()
    } catch (error) {
      const hasQuit =
        this.stopping.signal.aborted || (error instanceof AgentEnded && error.how === 'quit')
      if (hasQuit) return { state: 'pending', reason: reason('stopped') }
      return failed(
        error instanceof AgentEnded
          ? error.reason
          : reason('error', { message: shortened(errorMessage(error), 1000) }),
      )
    } finally {
      await this.runner.end()
    }
  }

  private async draftUntilValid(): Promise<AgentStatus> {
    const { runner: agent, folder } = this
    let toldOfWarnings = false
    for (let tries = 0; ;) {
      const { message } = await agent.nextTurn(this.stopping.signal)
      const { record } = this
      const { problems, warnings } = validateDraft(this.services.store.root, folder, record)
      const question = closingQuestion(message)?.text
      const isUnfinished = problems.length > 0 || folder.changedFiles(record).length === 0
      if (question && isUnfinished && agent.awaitAnswer(question)) continue

      const faults = [...problems, ...(toldOfWarnings ? [] : warnings)].map(problemMessage)
      const [first] = faults
      if (first === undefined) return { state: 'finished', reason: reason('draft_ready') }
      if (++tries >= MAX_TRIES && problems.length > 0)
        return failed(reason('draft_invalid', { tries, why: shortened(first) }))
      toldOfWarnings ||= warnings.length > 0

      const list = faults.slice(0, MAX_PROBLEMS_TOLD).map((fault) => `- ${inEnglish(fault)}`)
      const feedback = fillTemplate(sentBackPrompt, {
        problems: list.join('\n'),
        folder: DRAFT_FOLDER,
      })
      this.writeBrief(feedback)
      await agent.sendBack(feedback, reason('sent_back', { why: shortened(first) }))
    }
  }

  /** Validation feedback applies to one turn only, so it is not saved as the user's notes are. */
  private writeBrief(...feedback: string[]): void {
    const { record } = this
    const told = { ...record, feedback: [...record.feedback, ...feedback] }
    writeDraftBrief(this.services.store.root, this.folder, told, this.config)
  }

  private get record(): DraftRecord {
    const record = this.folder.read()
    if (!record) throw refusal(msg('draft.gone'))
    return record
  }
}

function failed(reason: Reason): AgentStatus {
  return { state: 'failed', reason }
}
