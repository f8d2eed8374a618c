import { isDeepStrictEqual } from 'node:util'
import type { Checkout } from '../git/core'
import { onlyMergesFrom } from '../git/merge'
import { resolveCommit, branchFolders, listBranches } from '../git/refs'
import { JobQueue } from '../system/async'
import { FolderWatcher } from '../system/folder-watcher'
import { Emitter, type Disposable } from '../system/lifecycle'
import type { Job, JobGroup } from '../tasks/job'
import type { TaskState } from '../tasks/state'

/** Notices commits on the branches of jobs that have evidence, since a new commit voids it. */
export class BranchFollower implements Disposable {
  private watcher: FolderWatcher | undefined
  private watched = ''
  /** The last comparison for each job, since any branch that moves causes a reading of all. */
  private readonly compared = new WeakMap<Job, { range: string; isSameWork: boolean }>()
  private isDisposed = false
  /** An older reading must not overwrite a newer one. */
  private readonly readings = new JobQueue()
  private readonly changed = new Emitter<JobGroup>()

  readonly onDidChange = this.changed.event

  constructor(
    private readonly repository: Checkout,
    private readonly groups: () => JobGroup[],
    private readonly onError: (error: unknown) => void,
  ) {}

  /**
   * Call when a state has changed. It does nothing unless there is a new group or a new failure.
   */
  sync(): void {
    if (this.keysToWatch() !== this.watched) void this.refresh()
  }

  /** Never rejects. */
  refresh(): Promise<void> {
    this.watched = this.keysToWatch()
    return this.readings.run(() => this.read()).catch(this.onError)
  }

  dispose(): void {
    this.isDisposed = true
    this.watcher?.dispose()
  }

  private async read(): Promise<void> {
    const groups = this.groups().filter(hasOpenEvidence)
    const branchesOf = (group: JobGroup) =>
      group.recordedJobs.map(({ id, place }) => [id, place.branch] as const)
    const prefixes = new Set(
      groups.flatMap(branchesOf).map(([, branch]) => branch.replace(/[^/]*$/, '')),
    )
    const folders = groups.length > 0 ? branchFolders(this.repository, [...prefixes]) : []
    this.watcher?.dispose()
    if (this.isDisposed) return
    this.watcher = new FolderWatcher(
      () => folders,
      () => void this.refresh(),
    )

    const commits = new Map<string, string>()
    for (const prefix of prefixes)
      for (const [name, commit] of await listBranches(this.repository, prefix))
        commits.set(prefix + name, commit)
    for (const group of groups) {
      const heads = new Map<string, string>()
      for (const [id, branch] of branchesOf(group)) {
        const commit = commits.get(branch)
        if (commit) heads.set(id, await this.workIn(group.job(id), commit))
      }
      if (isDeepStrictEqual(heads, group.heads)) continue
      group.heads = heads
      this.changed.fire(group)
    }
  }

  /** A failure is still about the task's work after the change branch has been merged into it. */
  private async workIn(job: Job, head: string): Promise<string> {
    const commit = failedCommit(job.state)
    if (!commit || commit === head || job.destination.kind !== 'shared') return head
    const range = `${commit}..${head}`
    if (this.compared.get(job)?.range !== range) {
      const { repository } = this
      const branch = await resolveCommit(repository, `refs/heads/${job.group.branch}`)
      const isSameWork =
        branch !== undefined &&
        (await resolveCommit(repository, commit)) !== undefined &&
        (await onlyMergesFrom(repository, { commit, head, branch }))
      this.compared.set(job, { range, isSameWork })
    }
    return this.compared.get(job)?.isSameWork ? commit : head
  }

  private keysToWatch(): string {
    return this.groups()
      .filter(hasOpenEvidence)
      .flatMap(({ key, states }) => [
        key,
        ...states.all.flatMap((each) => failedCommit(each) ?? []),
      ])
      .join('/')
  }
}

function failedCommit({ evidence }: TaskState): string | undefined {
  const round = evidence.rounds.at(-1)
  return round?.failures.length ? round.commit : undefined
}

/** A branch of its own is what gets delivered, so a commit there counts even after the work has passed. */
function hasOpenEvidence({ states, destination }: JobGroup): boolean {
  return states.all.some(
    ({ evidence, phase }) =>
      evidence.rounds.length > 0 && (destination.kind === 'own' || phase.kind !== 'done'),
  )
}
