import { assertNoClash } from '../git/branches/branch-clash'
import { assertCanSign } from '../git/commit'
import { filterProblems } from '../git/worktrees/filters'
import { repositoryProblems } from '../git/repository'
import { assertRemoteExists } from '../locks/remote/ledger'
import { syncWithRemote } from '../locks/remote/sync'
import { openChangeBranch } from '../merge/change-branch'
import { claimBranch } from '../merge/reused-name'
import type { Task } from '../specs/plan/model'
import { ProblemError } from '../system/problem'
import {
  agentsIn,
  assertKnownEntrants,
  assignmentsOf,
  type AgentAssignment,
} from '../tasks/assignment'
import { Change } from '../tasks/change/change'
import type { ChangeRegistry } from '../tasks/change/change-registry'
import type { JobGroup } from '../tasks/job'
import { learnCopiedSecrets } from '../worktrees/worktrees'
import { consentItemsOf, type Caller } from './consent'
import type { RunServices } from './run'

/** What is checked and made ready before a run's first agent starts. */
export class Preflight {
  /** Looks at the remote for changes that are not running. A run that starts ends them. */
  private readonly looks = new Map<JobGroup, AbortController>()

  constructor(
    private readonly services: Pick<
      RunServices,
      'store' | 'settings' | 'approvals' | 'launcher' | 'worktrees'
    >,
    private readonly changes: ChangeRegistry,
  ) {}

  /** Throws what is wrong with the files, or that the user has yet to approve what they would run. */
  assertRunnable(group: JobGroup, caller: Caller): void {
    const { settings, approvals } = this.services
    const problems = [...settings.problems, ...group.problems]
    if (problems.length > 0) throw new ProblemError(problems)
    approvals.require(consentItemsOf(group, settings.config), caller)
  }

  /** Throws what would stop every one of these agents, before any of them starts. */
  async assertReady(assignments: AgentAssignment[], { environment }: Caller): Promise<void> {
    const { store, settings, launcher } = this.services
    const repository = { folder: store.root, environment }
    const [, ...found] = await Promise.all([
      learnCopiedSecrets(repository, settings.config),
      repositoryProblems(repository),
      filterProblems(repository, { wantsLfs: settings.config.worktree.lfs }),
    ])
    if (found.flat().length > 0) throw new ProblemError(found.flat())
    await assertCanSign(repository)
    for (const { reviewer } of assignments) if (reviewer) launcher.reviewer(reviewer)
    await Promise.all(agentsIn(assignments).map((agent) => launcher.check(agent, repository)))
    for (const agent of agentsIn(assignments)) launcher.lookUpTrust(agent, repository)
    // The base is checked, and worktrees are set up, as they will be once these agents have worked.
    const { config } = settings
    const workers = assignments.map(({ agent, delegate }) => delegate?.agent ?? agent)
    for (const agent of new Map(workers.map((each) => [each.name, each])).values())
      for (const profile of [config.common, ...Object.values(config.profiles)])
        launcher.admit({ agent, profile }, environment)
  }

  /** Checks the agents of `toRun`, and opens the branch that they merge into. */
  async prepare(group: JobGroup, caller: Caller, toRun: Task[]): Promise<void> {
    const { settings, worktrees } = this.services
    assertKnownEntrants(toRun, settings.config)
    await this.assertReady(assignmentsOf(group, settings.config, toRun), caller)
    if (!(group instanceof Change)) return
    const repository = worktrees.repositoryFor(caller)
    const { remote } = settings.config.lock
    this.looks.get(group)?.abort()
    if (remote) await assertRemoteExists(repository, remote)
    await claimBranch(repository, group, { changes: this.changes, remote })
    await assertNoClash(repository, [
      group.branch,
      ...toRun.map(({ id }) => group.job(id).place.branch),
    ])
    await openChangeBranch(repository, group, { isShared: remote !== null })
  }

  /** Brings a change that is not running up to date with other clones. It pushes nothing. */
  async syncWithRemote(change: Change, caller: Caller, ending: AbortSignal): Promise<void> {
    const { store, settings, approvals, worktrees } = this.services
    const { remote } = settings.config.lock
    if (!remote || this.looks.has(change)) return
    approvals.require(
      consentItemsOf(change, settings.config).filter(({ kind }) => kind === 'remote'),
      caller,
    )

    const look = new AbortController()
    const repository = worktrees.repositoryFor(caller)
    const signal = AbortSignal.any([look.signal, ending])
    this.looks.set(change, look)
    try {
      await assertRemoteExists(repository, remote)
      await claimBranch(repository, change, { changes: this.changes, remote })
      await syncWithRemote({ store, change, repository, remote, signal })
    } catch (error) {
      if (!signal.aborted) throw error
    } finally {
      this.looks.delete(change)
    }
  }

  stopLooking(group: JobGroup): void {
    this.looks.get(group)?.abort()
  }
}
