import path from 'node:path'
import { msg } from '#contract/message'
import type { Sandbox } from '../agents/sandbox/sandbox'
import type { Checkout } from '../git/core'
import { followUnlock } from '../git/worktrees/filters'
import { readBranch, readRefs } from '../git/refs'
import { reviveBranch } from '../git/worktrees/repair'
import { restoreFiles } from '../git/snapshot'
import { updateSubmodules } from '../git/worktrees/submodules'
import {
  addWorktree,
  isWorktree,
  removeUnfinishedWorktrees,
  removeWorktree,
  type HookResult,
  type WorktreeStart,
} from '../git/worktrees/worktree'
import type { Config } from '../specs/config/model'
import { JobQueue } from '../system/async'
import type { Environment } from '../system/environment'
import type { Disposable } from '../system/lifecycle'
import { learnSecrets } from '../system/logs/secrets'
import { refusal } from '../system/problem'
import type { ProjectStore } from '../system/project-store'
import type { Job, JobGroup } from '../tasks/job'
import type { ProjectSettings } from '../tasks/project-settings'
import type { Removal } from '../tasks/state'
import { withWorktreeSettings } from './agent-git-settings'
import { confined } from './confine'
import { copyMissing, filesToCopy } from './copied-files'
import { KeptFiles } from './kept-files'
import { JobPorts } from './ports'
import { Bundles } from './secrets/bundles'
import { secretsInFiles } from './secrets/copied-secrets'
import { Snapshots } from './snapshots'
import { WarmInstalls } from './warm/warm-installs'

/** Git ignores these, and without them an agent would lack the user's own rules and permissions. */
export const CLAUDE_FILES = ['.claude/settings.local.json', 'CLAUDE.local.md']

/** From now on, logs hide the secrets of those files, whichever program prints them. */
export async function learnCopiedSecrets(repository: Checkout, config: Config): Promise<void> {
  learnSecrets({}, secretsInFiles(repository.folder, await filesToCopy(repository, config)))
}

/** Makes and removes a project's worktrees. */
export class Worktrees implements Disposable {
  /** Git cannot add two worktrees at once. */
  readonly queue = new JobQueue()
  readonly ports = new JobPorts()
  readonly installs: WarmInstalls

  constructor(
    readonly store: ProjectStore,
    private readonly settings: Pick<ProjectSettings, 'config'>,
    readonly sandbox: Sandbox,
  ) {
    this.installs = new WarmInstalls(store.file('installs'))
  }

  /** The user's checkout, with the environment that the configuration asks for. */
  repositoryFor({ environment }: { environment: Environment }): Checkout {
    const lfs: Environment = this.settings.config.worktree.lfs ? {} : { GIT_LFS_SKIP_SMUDGE: '1' }
    return { folder: this.store.root, environment: { ...environment, ...lfs } }
  }

  /** A job's worktree, with the variables that its agent, checks and scripts are given. */
  async checkoutOf(job: Job, { environment }: { environment: Environment }): Promise<Checkout> {
    const variables = {
      WAVEDECK_CHANGE: job.group.name,
      WAVEDECK_TASK_ID: job.owner.id,
      ...(job.isTester && { WAVEDECK_STAGE: 'tests' }),
      ...(job.entrant?.number && { WAVEDECK_CANDIDATE: String(job.entrant.number) }),
      WAVEDECK_PORT: String(await this.ports.portOf(job)),
    }
    const folder = job.place.worktree
    const own = confined(environment, this.store, folder)
    // The agent's own program may be installed in the user's checkout.
    const programs = new Set(
      [own.PATH, environment.PATH].flatMap((list) => list?.split(path.delimiter) ?? []),
    )
    // Its login and settings must stay where they are, so only the search paths of code are moved.
    const paths = Object.entries(own).filter(([name]) =>
      /^(PYTHONPATH|NODE_PATH|GOWORK|CARGO_TARGET_DIR|WAVEDECK_\w+)$/.test(name),
    )
    return {
      folder,
      environment: {
        ...(await withWorktreeSettings({ folder: this.store.root, environment }, job.stateFolder)),
        ...Object.fromEntries(paths),
        PATH: [...programs].join(path.delimiter),
        ...variables,
      },
    }
  }

  /** Makes a job's worktree, brings it back from the trash, or goes on with the one that is there. Gives a remark for its terminal. */
  async open(
    job: Job,
    repository: Checkout,
    config = this.settings.config,
  ): Promise<string | undefined> {
    const { worktree: folder, isGuest, branch, base } = job.place
    const { removal, hasSubmodules, exists } = job.state.worktree
    const checkout = { ...repository, folder }
    const isNew = !isWorktree(folder)
    if (isNew && isGuest)
      throw refusal(msg('worktree.gone', { folder }), msg('worktree.gone.remedy', { branch }))

    await new Bundles(repository, job).load()
    let hook: HookResult | undefined
    if (removal && !isGuest) hook = await this.restore(job, repository, removal)
    else if (isNew) hook = await this.create(job, repository)
    else if (!isGuest) await followUnlock(repository.folder, checkout)
    // Only once, since it would undo what the agent has checked out in them.
    if (config.worktree.submodules && (isNew || !hasSubmodules) && !isGuest)
      await updateSubmodules(checkout, repository.folder)
    const isRevived =
      !isNew && (await reviveBranch(checkout, job.state.snapshots.at(-1)?.head ?? base))

    const files = [...(await filesToCopy(repository, config)), ...CLAUDE_FILES]
    learnSecrets({}, secretsInFiles(repository.folder, files))
    // Each is recorded before it is there, so that no crash leaves a secret that would be committed.
    await copyMissing(repository.folder, folder, files, (files) =>
      job.dispatch({ type: 'copying', files }),
    )
    job.dispatch({ type: 'worktreeOpened', hasSubmodules: config.worktree.submodules })

    if (isRevived) return 'Its branch had been deleted, and is back where it was.'
    if (isNew && exists && !removal)
      return 'Its worktree had been deleted, and is made again from its branch and last snapshot.'
    return hook?.output || hook?.failed ? describeHook(hook) : undefined
  }

  remove(repository: Checkout, folder: string): Promise<void> {
    return this.queue.run(() => removeWorktree(repository, folder))
  }

  /** Removes the merge worktree that release 0.1.0 kept for a group, and any worktree that a crash left half made. They hold nobody's work. */
  async removeScratch(group: JobGroup, repository: Checkout): Promise<void> {
    await this.queue.run(() =>
      removeUnfinishedWorktrees(repository, this.store.worktreesOf(group.key)),
    )
    const folder = this.store.mergeWorktree(group.key)
    if (isWorktree(folder)) await group.branchLock.run(() => this.remove(repository, folder))
  }

  dispose(): void {
    this.ports.dispose()
  }

  private async create(job: Job, repository: Checkout): Promise<HookResult> {
    const { branch, base, worktree: folder } = job.place
    // With its worktree deleted by hand, or its branch too, the last snapshot still has its work.
    const last = job.state.snapshots.at(-1)
    const branches = await readRefs(repository, [`refs/heads/${branch}`, base])
    const tip = branches.get(`refs/heads/${branch}`)
    const start = last?.head ?? branches.get(base) ?? base
    const adding = this.add(repository, folder, tip ? { branch } : { branch, createAt: start })
    // Known here, it need not be asked of the worktree.
    if (!last && !tip && branches.has(base))
      await new Snapshots(repository, job, this.settings).takeStart(start, adding)
    const hook = await adding
    if (last && last.commit !== last.head && (tip ?? last.head) === last.head)
      await restoreFiles({ ...repository, folder }, last, [])
    return hook
  }

  /** The state says "removed" until every file is back, so a restore that was cut short is done again. */
  private async restore(
    job: Job,
    repository: Checkout,
    removal: Removal,
  ): Promise<HookResult | undefined> {
    const snapshots = new Snapshots(repository, job, this.settings)
    const snapshot = snapshots.get(removal.snapshot)
    const folder = job.place.worktree
    let hook: HookResult | undefined
    if (isWorktree(folder)) await snapshots.take('rewind')
    else {
      const start = await freeBranchAt(repository, removal.branch, snapshot.head)
      if (start.createAt || start.branch !== job.place.branch)
        job.dispatch({ type: 'branchReplaced', branch: start.branch })
      hook = await this.add(repository, folder, start)
    }
    // A tester's files are in no snapshot, not even those that Git tracks.
    if (!job.isTester)
      await restoreFiles({ ...repository, folder }, snapshot, job.state.worktree.copied)
    new KeptFiles(job, 'trash').putBack(undefined, { replaces: job.isTester })
    return hook
  }

  add(repository: Checkout, folder: string, start: WorktreeStart): Promise<HookResult> {
    return addWorktree(repository, folder, start, this.queue)
  }
}

/** A branch that has moved on or is in use is left alone, and the work comes back beside it. */
async function freeBranchAt(
  repository: Checkout,
  name: string,
  commit: string,
): Promise<{ branch: string; createAt?: string }> {
  for (let count = 0; ; count++) {
    const branch = count === 0 ? name : `${name}-restored${count > 1 ? `-${count}` : ''}`
    const existing = await readBranch(repository, branch)
    if (!existing) return { branch, createAt: commit }
    if (existing.commit === commit && !existing.checkedOutIn) return { branch }
  }
}

function describeHook({ output, failed }: HookResult): string {
  return `${failed ? 'The worktree is ready, but a Git hook failed.' : 'A Git hook says:'}\n${output}`
}
