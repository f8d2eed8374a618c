import path from 'node:path'
import { SPAWNED_PREFIX } from '#contract/fleet'
import { msg } from '#contract/message'
import type { ConsentItem } from '#contract/project'
import type { Params, Result } from '#contract/requests'
import { consentItems, type Caller } from '../../apply/consent'
import { openJobTerminal } from '../../apply/job-terminal'
import type { Preflight } from '../../apply/preflight'
import type { RunServices } from '../../apply/run'
import type { Runs } from '../../apply/runs'
import { readSupplied, supply } from '../../gate/sealed/edit'
import { assertFitToCommit } from '../../gate/secrets/leaks'
import type { Checkout } from '../../git/core'
import { captureFiles } from '../../git/snapshot'
import { isWorktree } from '../../git/worktrees/worktree'
import type { Config } from '../../specs/config'
import { quote } from '../../specs/findings'
import { JobQueue } from '../../system/async'
import { badInput, explained, ProblemError } from '../../system/problem'
import { agentsIn, knownAgent } from '../../tasks/assignment'
import type { QuotedIssue } from '../../tasks/issues'
import type { Job } from '../../tasks/job'
import { readLineage, recordBase, writeLineage } from '../../tasks/lineage'
import { committedCopies, hasCommittedCopies } from '../../worktrees/committed-copies'
import { withImages } from '../../worktrees/images'
import { foreignPaths } from '../../worktrees/job-worktree'
import { assertOffered } from '../launch-choices'
import type { Roster } from '../roster'
import { checkedEntrants } from '../second-opinions'
import type { SpawnedAgent } from '../spawned-agent'
import { assignmentFor, assignmentsFor, offeredChoices, profileOf, type Choices } from './choices'
import { claimName } from './name'
import { spawnPrompt } from './prompt'
import { findStartingPoint } from './starting-point'

type Request = Omit<Params<'agent.spawn'>, 'project' | 'issues'> & { issues: QuotedIssue[] }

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

  choices({ environment }: Caller): Promise<Result<'agent.choices'>> {
    return offeredChoices(this.services.store, this.services.settings.config, environment)
  }

  consentItems(choices: Choices): ConsentItem[] {
    const { config } = this.services.settings
    const tasks = [{ id: '', checklist: [], profile: profileOf(choices, config) }]
    return consentItems(config, { tasks }, agentsIn(assignmentsFor(choices, config)))
  }

  spawn(request: Request, caller: Caller): Promise<Omit<Result<'agent.spawn'>, 'warnings'>> {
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
      const agent = await this.register({ ...request, bestOf }, repository)
      const job = agent.onlyJob
      const { urgent, despiteFailingChecks } = request
      await agent.whileSpawning(async () => {
        if (supplied.files.size > 0) supply(job, supplied, '')
        if (!bestOf) await this.openWorktree(job, repository)
        await this.runs.runJob(job, caller, { urgent, despiteFailingChecks, isReady: true })
      })
      const worktree = bestOf ? null : job.place.worktree
      return { id: job.id, change: agent.name, branch: agent.branch, worktree }
    })
  }

  private async register(request: Request, repository: Checkout): Promise<SpawnedAgent> {
    const { store, settings } = this.services
    const { config } = settings
    const earlier =
      request.continueFrom === undefined ? undefined : this.earlier(request.continueFrom)
    const names = await claimName(this.roster, request, repository)
    const wanted = {
      ...request,
      ...names,
      base: earlier ? await workOf(repository, earlier.onlyJob, config) : request.base,
    }
    const start = await findStartingPoint(store, repository, wanted)
    if (
      start.isGuest &&
      this.roster.present.some(({ definition }) => definition.worktree === start.worktree)
    )
      throw badInput({
        file: start.worktree,
        message: msg('spawn.occupied'),
        remedy: msg('spawn.occupied.remedy'),
      })

    // An earlier agent's work is delivered with this one's, which so resolves its issues too.
    const all = [...(earlier?.issues ?? []), ...request.issues]
    const issues = [...new Map(all.map((issue) => [issue.url, issue])).values()]
    const agent = this.roster.add({
      ...names,
      ...start,
      base: earlier?.definition.base ?? start.base,
      prompt: withImages(
        spawnPrompt(request, earlier),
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
}

/** An agent's branch, with whatever it has not committed. */
async function workOf(repository: Checkout, job: Job, config: Config): Promise<string> {
  if (await hasCommittedCopies(repository, job)) throw committedCopies(job.id)
  const { worktree: folder, branch, base } = job.place
  if (!isWorktree(folder)) return `refs/heads/${branch}`
  const { commit } = await captureFiles(
    { ...repository, folder },
    await foreignPaths(repository, job, config),
  )
  await assertFitToCommit(repository, { folder, base, head: commit }, config)
  return commit
}
