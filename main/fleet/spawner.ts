import path from 'node:path'
import { SPAWNED_PREFIX } from '#contract/fleet'
import { msg } from '#contract/message'
import type { ConsentItem } from '#contract/project'
import type { Params, Result } from '#contract/requests'
import continuedPrompt from '../../resources/prompts/continued-from.md?raw'
import folderPrompt from '../../resources/prompts/spawned-in-folder.md?raw'
import { consentItems, type Caller } from '../apply/consent'
import { openJobTerminal } from '../apply/job-terminal'
import type { Preflight } from '../apply/preflight'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import type { Checkout } from '../git/core'
import { localBranches } from '../git/local-branches'
import { captureFiles } from '../git/snapshot'
import { isWorktree } from '../git/worktree'
import { agentNames, type Config } from '../specs/config'
import { quote } from '../specs/findings'
import { nameFrom } from '../specs/name-from'
import { SPEC_FOLDER } from '../specs/paths'
import { SAFE_NAME_RULE, whyUnsafe } from '../specs/safe-name'
import { JobQueue } from '../system/async'
import { badInput, explained, ProblemError } from '../system/problem'
import { fenced, fillTemplate } from '../system/text'
import {
  agentsIn,
  assignPrompt,
  assignTester,
  knownAgent,
  type AgentAssignment,
  roleAgent,
} from '../tasks/assignment'
import { agentBranch, usualName } from '../tasks/branches'
import { topicOf, type QuotedIssue } from '../tasks/issues'
import type { Job } from '../tasks/job'
import { readLineage, recordBase, writeLineage } from '../tasks/lineage'
import { committedCopies, hasCommittedCopies } from '../worktrees/committed-copies'
import { withImages } from '../worktrees/images'
import { foreignPaths } from '../worktrees/job-worktree'
import { assertOffered, hasPlanMode, modelsOf } from './launch-choices'
import type { Roster } from './roster'
import type { SpawnedAgent } from './spawned-agent'
import { findStartingPoint, ownWorktrees } from './starting-point'
import { readSupplied, supply } from '../gate/sealed/edit'
import { checkedEntrants } from './second-opinions'
import { presetNamed } from '#contract/acp-presets'
import { installedPresets } from '../agents/acp/installed'
import { canReview } from '../specs/config/agent-names'

type Request = Omit<Params<'agent.spawn'>, 'project' | 'issues'> & { issues: QuotedIssue[] }
type Choices = Pick<Request, 'agent' | 'profile' | 'bestOf' | 'sealedTests' | 'sealedFiles'>

/** Starts agents outside a plan. */
export class Spawner {
  /** Two that are asked for at once must not take the same name. */
  private readonly queue = new JobQueue()

  constructor(
    private readonly services: Pick<
      RunServices,
      'store' | 'settings' | 'approvals' | 'worktrees' | 'terminals'
    >,
    private readonly preflight: Preflight,
    private readonly runs: Runs,
    private readonly roster: Roster,
  ) {}

  async choices({ environment }: Caller): Promise<Result<'agent.choices'>> {
    const { store, settings } = this.services
    const branches = await localBranches({ folder: store.root, environment })
    const { config } = settings
    const inUse = [config.agent.name, ...Object.values(config.roles ?? {}).flat()].filter(
      presetNamed,
    )
    const agents = agentNames(config, [...installedPresets(environment, store.root), ...inUse])
    const offers = agents.map((agent) => {
      const assignment = assignmentFor({ agent }, config)
      return { agent, models: modelsOf(assignment, config), plans: hasPlanMode(assignment) }
    })
    return {
      branches: branches
        .map(({ name }) => name)
        .filter((name) => !usualName(name).startsWith('wavedeck/task/')),
      currentBranch: branches.find(({ isCurrent }) => isCurrent)?.name ?? null,
      worktrees: ownWorktrees(store, branches),
      agents,
      reviewers: agents.filter((agent) => canReview(roleAgent(config, agent))),
      defaultAgent: settings.config.agent.name,
      profiles: Object.keys(settings.config.profiles),
      models: Object.fromEntries(
        offers.flatMap(({ agent, models }) => (models ? [[agent, models]] : [])),
      ),
      planners: offers.flatMap(({ agent, plans }) => (plans ? agent : [])),
    }
  }

  consentItems(choices: Choices): ConsentItem[] {
    const { config } = this.services.settings
    const tasks = [{ id: '', checklist: [], profile: profileOf(choices, config) }]
    return consentItems(config, { tasks }, agentsIn(assignmentsFor(choices, config)))
  }

  spawn(request: Request, caller: Caller): Promise<Result<'agent.spawn'>> {
    return this.queue.run(async () => {
      const { settings, approvals } = this.services
      const { config, problems } = settings
      if (problems.length > 0) throw new ProblemError(problems)
      assertOffered(
        { model: request.model, plansFirst: request.plan },
        assignmentFor(request, config),
        config,
      )
      if (!request.prompt && request.issues.length === 0)
        throw badInput(explained('spawn.nothingAsked'))
      if (request.bestOf && (request.branch ?? request.worktree) !== undefined)
        throw badInput(explained('spawn.bestOfOnBranch'))
      const bestOf = request.bestOf && checkedEntrants(request.bestOf, config, request.agent)
      const supplied = readSupplied(request.sealedFiles ?? [])
      approvals.require(this.consentItems(request), caller)
      await this.preflight.assertReady(assignmentsFor(request, config), caller)

      const repository = this.services.worktrees.repositoryFor(caller)
      const agent = await this.enrol({ ...request, bestOf }, repository)
      const job = agent.onlyJob
      if (supplied.files.size > 0) supply(job, supplied, '')
      if (!bestOf) await this.openWorktree(job, repository)
      await this.runs.runJob(job, caller, {
        urgent: request.urgent,
        despiteFailingChecks: request.despiteFailingChecks,
        isReady: true,
      })
      const worktree = bestOf ? null : job.place.worktree
      return { id: job.id, change: agent.name, branch: agent.branch, worktree }
    })
  }

  private async enrol(request: Request, repository: Checkout): Promise<SpawnedAgent> {
    const { store, settings } = this.services
    const { config } = settings
    const earlier =
      request.continueFrom === undefined ? undefined : this.earlier(request.continueFrom)
    const names = await this.claimName(request, repository)
    const wishes = {
      ...request,
      ...names,
      base: earlier ? await workOf(repository, earlier.onlyJob, config) : request.base,
    }
    const start = await findStartingPoint(store, repository, wishes)
    if (
      start.isGuest &&
      this.roster.present.some(({ definition }) => definition.worktree === start.worktree)
    )
      throw badInput({
        file: start.worktree,
        message: msg('spawn.occupied'),
        remedy: msg('spawn.occupied.remedy'),
      })

    const words = [
      request.prompt,
      describeGoal(request.issues),
      describeFolder(request.folder),
      earlier && describeEarlier(earlier),
    ]
      .filter(Boolean)
      .join('\n\n')
    // An earlier agent's work is delivered with this one's, which so resolves its issues too.
    const all = [...(earlier?.issues ?? []), ...request.issues]
    const issues = [...new Map(all.map((issue) => [issue.url, issue])).values()]
    const agent = this.roster.add({
      ...names,
      ...start,
      base: earlier?.definition.base ?? start.base,
      prompt: withImages(
        words,
        request.images,
        path.join(store.groupState(SPAWNED_PREFIX + names.id), names.id),
      ),
      agent: request.agent === undefined ? null : knownAgent(config, request.agent),
      profile: profileOf(request, config),
      model: request.model,
      plansFirst: request.plan,
      sealedTests: request.sealedTests,
      bestOf: request.bestOf,
      issues: issues.length > 0 ? issues : undefined,
      createdAt: new Date().toISOString(),
    })
    // An earlier agent's work is delivered with this one's, and so is what a branch of the user's held before.
    if (earlier) writeLineage(agent, readLineage(earlier))
    else if (start.ownsBranch) recordBase(agent, start.baseCommit)
    return agent
  }

  private async openWorktree(job: Job, repository: Checkout): Promise<void> {
    try {
      const remark = await this.services.worktrees.open(job, repository)
      if (remark) openJobTerminal(this.services.terminals, job).terminal.note(remark)
    } catch (error) {
      // With a worktree it stays listed, so that it can be run again or cleaned up.
      if (!isWorktree(job.place.worktree)) this.roster.forget(job.group)
      throw error
    }
  }

  private earlier(id: string): SpawnedAgent {
    const agent = this.roster.find(SPAWNED_PREFIX + id)
    if (agent && !agent.isInTrash) return agent
    throw badInput({
      message: msg('spawn.noEarlier', { id: quote(id) }),
      remedy: msg('spawn.noEarlier.remedy'),
    })
  }

  /** A name that the user chose must be free. One that we made gets a number, as does an id that the trash holds. */
  private async claimName(
    { name: chosen, prompt = '', issues }: Request,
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
      const branches = new Set((await localBranches(repository)).map(({ name }) => usualName(name)))
      const id = numbered(
        nameFrom(issues.length > 0 ? topicOf(issues) : prompt.slice(0, 1000), 'agent'),
        (each) => !branches.has(agentBranch(each)),
      )
      return { id, name: id }
    }

    const flaw = whyUnsafe(chosen) ?? whyUnsafe(`${chosen}-999`)
    if (flaw)
      throw badInput({
        message: msg('spawn.unsafeName', { name: quote(chosen), flaw }),
        remedy: SAFE_NAME_RULE,
      })
    if (
      this.roster.present.some(
        ({ definition }) => definition.name.toLowerCase() === chosen.toLowerCase(),
      )
    )
      throw badInput({
        message: msg('spawn.nameTaken', { name: quote(chosen) }),
        remedy: msg('spawn.nameTaken.remedy'),
      })
    return { id: numbered(chosen, () => true), name: chosen }
  }
}

function assignmentsFor(choices: Choices, config: Config): AgentAssignment[] {
  const own = assignmentFor(choices, config)
  const workers = choices.bestOf?.map(({ agent }) =>
    agent ? assignmentFor({ agent }, config) : own,
  )
  const hasTester = (choices.sealedTests ?? config.gate.sealedTests) && !choices.sealedFiles?.length
  return [...(workers ?? [own]), ...(hasTester ? [assignTester(config, own)] : [])]
}

function assignmentFor({ agent }: Choices, config: Config): AgentAssignment {
  return assignPrompt(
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
  const remedy = names.length > 0 ? msg('text.nameOneOf', { names }) : msg('spawn.noProfile.remedy')
  throw badInput({ message: msg('spawn.noProfile', { name: quote(name) }), remedy })
}

/** An agent's branch, with whatever it has not committed. */
async function workOf(repository: Checkout, job: Job, config: Config): Promise<string> {
  if (await hasCommittedCopies(repository, job)) throw committedCopies(job.id)
  const { worktree: folder, branch } = job.place
  if (!isWorktree(folder)) return `refs/heads/${branch}`
  const { commit } = await captureFiles(
    { ...repository, folder },
    await foreignPaths(repository, job, config),
  )
  return commit
}

/** "The" keeps a forge from reading this as the order to close them, wherever the prompt is repeated. */
function describeGoal(issues: QuotedIssue[]): string | undefined {
  if (issues.length === 0) return undefined
  const references = issues.map(({ repository, number }) => `${repository}#${number}`)
  return `Resolve the ${issues.length === 1 ? 'issue' : 'issues'} ${references.join(', ')}.`
}

/** The agent itself starts at the top, where the project's settings are and its rules on paths apply. */
function describeFolder(folder: string | undefined): string | undefined {
  if (!folder || folder.split('/')[0] === SPEC_FOLDER) return undefined
  return fillTemplate(folderPrompt, { folder: JSON.stringify(folder) }).trim()
}

function describeEarlier({ prompt, onlyJob: { id, state } }: SpawnedAgent): string {
  const values = {
    id,
    prompt: fenced(prompt),
    report: fenced(state.agent.lastMessage || 'Nothing.'),
  }
  return fillTemplate(continuedPrompt, values).trim()
}
