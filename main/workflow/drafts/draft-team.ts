import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { DraftStage } from '#contract/workflow'
import mergePrompt from '../../../resources/prompts/draft/merge.md?raw'
import type { AgentStatus } from '../../agents/status'
import type { Config } from '../../specs/config'
import type { Environment } from '../../system/environment'
import { writeFileAtomic } from '../../system/files'
import { Emitter } from '../../system/lifecycle'
import { reason } from '../../system/reason'
import { fillTemplate } from '../../system/text'
import { roleAgent, type Agent } from '../../tasks/assignment'
import { PRIVATE_FOLDER } from '../../worktrees/private-folder'
import type { DraftFolder } from './draft-folder'
import { Drafter, type DraftServices } from './drafter'

const CANDIDATES = `${PRIVATE_FOLDER}/candidates`
const STOPPED: AgentStatus = { state: 'pending', reason: reason('stopped') }

/** Plans are drafted by the designers, and the other stages by `agents.default`. */
export function draftersOf(config: Config, stage: DraftStage): [Agent, ...Agent[]] {
  const names = stage === 'plan' ? (config.roles?.designer ?? []) : []
  const [first = config.agent, ...others] = names.map((name) => roleAgent(config, name))
  return [first, ...others]
}

export interface Assignment {
  agent: Agent
  folder: DraftFolder
}

/**
 * The agents that write one draft. Several designers each draft separately, and then one agent
 * merges their results.
 */
export class DraftTeam {
  private atWork: Drafter[] = []
  private isStopped = false
  private isFrozen = false
  private readonly changed = new Emitter()

  readonly onDidChange = this.changed.event

  constructor(
    private readonly services: DraftServices,
    /** The configuration that the user approved when requesting the draft. */
    private readonly config: Config,
    private readonly environment: Environment,
    private readonly author: Assignment,
    private readonly designers: Assignment[],
  ) {}

  get status(): AgentStatus {
    const statuses = this.atWork.map(({ status }) => status)
    const held = statuses.find(({ state }) => state === 'waiting_input' || state === 'paused')
    const designers = this.atWork.flatMap(({ folder }) => folder.designer ?? [])
    if (designers.length > 0)
      return (
        held ?? { state: 'running', reason: reason('designing', { agents: designers.join(', ') }) }
      )
    return statuses[0] ?? { state: 'reviewing', reason: reason('validating') }
  }

  get waitingDesigner(): string | undefined {
    return this.atWork.find(({ status }) => status.state === 'waiting_input')?.folder.designer
  }

  proceed(): void {
    this.atWork.find(({ status }) => status.state === 'waiting_input')?.runner.proceed()
  }

  setFrozen(frozen: boolean): void {
    this.isFrozen = frozen
    for (const { runner } of this.atWork) runner.setFrozen(frozen)
  }

  stop(): void {
    this.isStopped = true
    for (const drafter of this.atWork) drafter.stop()
  }

  async run(): Promise<void> {
    const { folder } = this.author
    if (this.designers.length > 0) {
      const unfinished = this.designers.filter(
        (each) => each.folder.read()?.ended?.state !== 'finished',
      )
      const endings = await Promise.all(unfinished.map((each) => this.draft(each)))
      // A designer that failed is named, and never silently left out. Drafting again goes on with it alone.
      const failure = endings.findIndex(({ state }) => state === 'failed')
      if (failure >= 0) {
        const message = msg('draft.designerFailed', {
          agent: unfinished[failure]?.agent.name ?? '',
          why: endings[failure]?.reason.text ?? '',
        })
        return folder.update({ ended: { state: 'failed', reason: reason('error', { message }) } })
      }
      if (this.isStopped || endings.some(({ state }) => state !== 'finished'))
        return folder.update({ ended: STOPPED })
      this.gatherCandidates()
    }
    await this.draft(this.author)
  }

  private async draft({ agent, folder }: Assignment): Promise<AgentStatus> {
    const drafter = new Drafter(this.services, folder, this.config, this.environment, agent)
    drafter.runner.setFrozen(this.isFrozen)
    drafter.runner.onDidChange(() => this.changed.fire())
    this.atWork.push(drafter)
    try {
      return await drafter.run()
    } finally {
      this.atWork = this.atWork.filter((each) => each !== drafter)
      this.changed.fire()
    }
  }

  private gatherCandidates(): void {
    const { folder } = this.author
    fs.rmSync(path.join(folder.worktree, CANDIDATES), { recursive: true, force: true })
    const places = this.designers.map(({ folder: own }) => {
      const place = `${CANDIDATES}/${path.basename(own.stateFolder)}`
      const record = own.read()
      for (const { name, text } of record ? own.changedFiles(record) : [])
        writeFileAtomic(path.join(folder.worktree, place, name), text)
      return `- \`${place}/\``
    })
    const instruction = fillTemplate(mergePrompt, { candidates: places.join('\n') })
    folder.update({ designers: [], feedback: [...(folder.read()?.feedback ?? []), instruction] })
  }
}
