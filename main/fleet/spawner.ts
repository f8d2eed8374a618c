import { SPAWNED_PREFIX } from '#contract/fleet'
import { inEnglish } from '#contract/messages/render'
import type { ConsentItem } from '#contract/project'
import type { Params, Result } from '#contract/requests'
import continuedPrompt from '../../resources/prompts/continued-from.md?raw'
import { agentBranch } from '../apply/branches'
import { agentsIn, castOfSpawned, knownAgent, type Cast } from '../apply/cast'
import type { ChangeState } from '../apply/change-state'
import { committedCopies, hasCommittedCopies } from '../apply/committed-copies'
import { consentItems } from '../apply/consent'
import { foreignPaths } from '../apply/foreign-paths'
import { withImages } from '../apply/images'
import type { ProjectServices } from '../apply/run-context'
import type { Caller, Runs } from '../apply/runs'
import { openTaskTerminal } from '../apply/task-terminal'
import { openTaskWorktree, repositoryAt } from '../apply/task-worktree'
import type { Checkout } from '../git/core'
import { localBranches } from '../git/local-branches'
import { captureFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import { agentNames, type Config } from '../specs/config'
import { quote } from '../specs/findings'
import { nameFrom } from '../specs/name-from'
import { SAFE_NAME_RULE, whyUnsafe } from '../specs/safe-name'
import { JobQueue } from '../system/async'
import { badInput, ProblemError } from '../system/problem'
import { fenced, fillTemplate } from '../system/text'
import type { Roster } from './roster'
import { findStartingPoint, ownWorktrees } from './starting-point'

type Request = Omit<Params<'agent.spawn'>, 'project'>
type Choices = Pick<Request, 'agent' | 'profile'>

/** Starts agents outside a plan. */
export class Spawner {
  /** Two that are asked for at once must not take the same name. */
  private readonly queue = new JobQueue()

  constructor(
    private readonly services: ProjectServices,
    private readonly runs: Runs,
    private readonly roster: Roster,
  ) {}

  async choices({ environment }: Caller): Promise<Result<'agent.choices'>> {
    const { store, settings } = this.services
    const branches = await localBranches({ folder: store.root, environment })
    return {
      branches: branches
        .map(({ name }) => name)
        .filter((name) => !name.startsWith('wavedeck/task/')),
      currentBranch: branches.find(({ isCurrent }) => isCurrent)?.name ?? null,
      worktrees: ownWorktrees(store, branches),
      agents: agentNames(settings.config),
      defaultAgent: settings.config.agent.name,
      profiles: Object.keys(settings.config.profiles),
    }
  }

  consentItems(choices: Choices): ConsentItem[] {
    const { config } = this.services.settings
    const tasks = [{ id: '', checklist: [], profile: profileOf(choices, config) }]
    return consentItems(config, { tasks }, agentsIn([castFor(choices, config)]))
  }

  spawn(request: Request, caller: Caller): Promise<Result<'agent.spawn'>> {
    return this.queue.run(async () => {
      const { settings, approvals } = this.services
      const { config, problems } = settings
      if (problems.length > 0) throw new ProblemError(problems)
      approvals.require(this.consentItems(request), caller)
      await this.runs.assertReady([castFor(request, config)], caller)

      const repository = repositoryAt(this.services.store.root, caller.environment, config)
      const change = await this.enrol(request, repository)
      const id = change.spawned?.id ?? ''
      await this.openWorktree(change, id, repository)
      await this.runs.runTask(change, id, { kind: 'run' }, caller, {
        urgent: request.urgent,
        isReady: true,
      })
      return { id, change: change.name, branch: change.branch, worktree: change.worktree(id) }
    })
  }

  private async enrol(request: Request, repository: Checkout): Promise<ChangeState> {
    const { store, settings } = this.services
    const { config } = settings
    const earlier =
      request.continueFrom === undefined ? undefined : this.earlier(request.continueFrom)
    const names = await this.claimName(request, repository)
    const wishes = {
      ...request,
      ...names,
      base: earlier ? await workOf(repository, earlier, config) : request.base,
    }
    const start = await findStartingPoint(store, repository, wishes)
    if (
      start.isGuest &&
      this.roster.present.some(({ spawned }) => spawned?.worktree === start.worktree)
    )
      throw badInput({
        file: start.worktree,
        message: 'Another agent works here.',
        remedy: 'Continue that one, or clean it up.',
      })

    const words = earlier ? `${request.prompt}\n\n${describeEarlier(earlier)}` : request.prompt
    return this.roster.add({
      version: 1,
      ...names,
      ...start,
      base: earlier?.spawned?.base ?? start.base,
      prompt: withImages(
        words,
        request.images,
        store.taskState(`${SPAWNED_PREFIX}${names.id}`, names.id),
      ),
      agent: request.agent === undefined ? null : knownAgent(config, request.agent),
      profile: profileOf(request, config),
      createdAt: new Date().toISOString(),
      status: 'pending',
    })
  }

  private async openWorktree(change: ChangeState, id: string, repository: Checkout): Promise<void> {
    const { worktreeQueue, settings } = this.services
    try {
      const remark = await openTaskWorktree(
        { repository, change, worktreeQueue },
        id,
        settings.config,
      )
      if (remark) openTaskTerminal(this.services, change.name, id).terminal.note(remark)
    } catch (error) {
      // With a worktree it stays listed, so that it can be run again or cleaned up.
      if (!isWorktree(change.worktree(id))) this.roster.forget(change)
      throw error
    }
  }

  private earlier(id: string): ChangeState {
    const change = this.roster.find(id)
    if (change && this.roster.present.includes(change)) return change
    throw badInput({
      message: `There is no agent ${quote(id)} to continue from.`,
      remedy: 'Run `wavedeck status` to see them.',
    })
  }

  /** A name that the user chose must be free. One that we made gets a number, as does an id that the trash holds. */
  private async claimName(
    { name: chosen, prompt }: Request,
    repository: Checkout,
  ): Promise<{ id: string; name: string }> {
    const numbered = (stem: string, isFree: (name: string) => boolean) => {
      for (let count = 1; ; count++) {
        const candidate = count === 1 ? stem : `${stem}-${count}`
        if (!whyUnsafe(candidate) && !this.roster.isTaken(candidate) && isFree(candidate))
          return candidate
      }
    }
    if (chosen === undefined) {
      const branches = new Set((await localBranches(repository)).map(({ name }) => name))
      const id = numbered(
        nameFrom(prompt.slice(0, 1000), 'agent'),
        (each) => !branches.has(agentBranch(each)),
      )
      return { id, name: id }
    }

    const flaw = whyUnsafe(chosen) ?? whyUnsafe(`${chosen}-999`)
    if (flaw)
      throw badInput({
        message: `${quote(chosen)} cannot name an agent's folder and branch: ${inEnglish(flaw)}.`,
        remedy: SAFE_NAME_RULE,
      })
    if (
      this.roster.present.some(
        ({ spawned }) => spawned?.name.toLowerCase() === chosen.toLowerCase(),
      )
    )
      throw badInput({
        message: `There is already an agent ${quote(chosen)}.`,
        remedy: 'Choose another name, or continue that agent.',
      })
    return { id: numbered(chosen, () => true), name: chosen }
  }
}

function castFor({ agent }: Choices, config: Config): Cast {
  return castOfSpawned(
    config,
    agent === undefined ? null : knownAgent(config, agent),
    config.supervisor.enabled,
  )
}

function profileOf({ profile: name }: Choices, { profiles }: Config): string | null {
  if (name === undefined) return null
  const names = Object.keys(profiles)
  const found = names.find((each) => each.toLowerCase() === name.toLowerCase())
  if (found) return found
  const remedy =
    names.length > 0
      ? `Name one of these: ${names.join(', ')}.`
      : 'Define it under subagent.profiles.'
  throw badInput({ message: `There is no profile ${quote(name)}.`, remedy })
}

/** An agent's branch, with whatever it has not committed. */
async function workOf(repository: Checkout, change: ChangeState, config: Config): Promise<string> {
  const id = change.spawned?.id ?? ''
  if (await hasCommittedCopies(repository, change, id)) throw committedCopies(id)
  const folder = change.worktree(id)
  if (!isWorktree(folder)) return `refs/heads/${change.branch}`
  const { commit } = await captureFiles({ ...repository, folder }, foreignPaths(change, id, config))
  return commit
}

function describeEarlier(change: ChangeState): string {
  const { id = '', prompt = '' } = change.spawned ?? {}
  const values = {
    id,
    prompt: fenced(prompt),
    report: fenced(change.record(id).lastMessage || 'Nothing.'),
  }
  return fillTemplate(continuedPrompt, values).trim()
}
