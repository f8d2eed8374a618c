import { isDeepStrictEqual } from 'node:util'
import type { Overlap } from '#contract/fleet'
import type { RunServices } from '../apply/run'
import type { Runs } from '../apply/runs'
import { mergeTrees } from '../git/merge'
import { Coalescer, JobQueue } from '../system/async'
import { Emitter, type Disposable } from '../system/lifecycle'
import type { Job, JobGroup } from '../tasks/job'
import { sharedFiles } from './overlaps'
import { RadarTrack } from './radar-track'

/** A burst of edits is one look, and a task that is over sooner costs none. */
const SETTLE_MS = 4000
const MAX_FILES_SHOWN = 50

type JobOverlap = Pick<Overlap, 'files' | 'conflicts'> & { other: Job }

/** Finds running tasks that touch the same files, and asks Git whether they would merge. It looks only after an edit. */
export class Radar implements Disposable {
  private readonly tracks = new Map<Job, RadarTrack>()
  private overlaps = new Map<Job, JobOverlap[]>()
  /** The conflicts of two commits, by both their ids. */
  private merges = new Map<string, string[]>()
  private readonly sweeps = new JobQueue()
  private readonly sweeping = new Coalescer(
    () => void this.sweeps.run(() => this.sweep()),
    SETTLE_MS,
  )
  private readonly changed = new Emitter<JobGroup>()

  readonly onDidChange = this.changed.event

  constructor(
    private readonly services: Pick<RunServices, 'settings' | 'log'>,
    private readonly runs: Runs,
  ) {
    runs.onDidChange(() => this.followRuns())
  }

  overlapsOf(job: Job): Overlap[] {
    const current = this.overlaps.get(job)?.filter(({ other }) => this.tracks.has(other)) ?? []
    return current.map(({ other, ...overlap }) => ({ ...other.address, ...overlap }))
  }

  markActive(job: Job): void {
    const track = this.tracks.get(job)
    if (!track) return
    track.isStale = true
    if (this.tracks.size > 1) this.sweeping.request()
  }

  dispose(): void {
    this.sweeping.dispose()
    for (const track of this.tracks.values()) track.dispose()
  }

  private followRuns(): void {
    for (const { attempts, repository } of this.runs.all) {
      for (const { job, progress } of attempts.values()) {
        if (this.tracks.has(job) || progress.status.state === 'starting') continue
        // Candidates are meant to touch the same files, and a tester's must stay out of Git.
        if (job.parent || !job.state.worktree.exists) continue
        const checkout = { ...repository, folder: job.place.worktree }
        this.tracks.set(job, new RadarTrack(job, checkout, () => this.markActive(job)))
        this.markActive(job)
      }
    }
    for (const [job, track] of this.tracks) {
      if (this.runs.attemptAt(job)) continue
      track.dispose()
      this.tracks.delete(job)
      for (const { other } of this.overlaps.get(job) ?? []) this.changed.fire(other.group)
      this.overlaps.delete(job)
    }
    if (this.tracks.size < 2) this.sweeping.cancel()
  }

  private async sweep(): Promise<void> {
    const { settings, log } = this.services
    const warn = (err: unknown) => log.warn({ err }, 'The radar could not look at a task')
    for (const track of this.tracks.values()) {
      if (track.isStale) await track.scan(settings.config).catch(warn)
    }
    await this.compare().then((overlaps) => this.publish(overlaps), warn)
  }

  private async compare(): Promise<Map<Job, JobOverlap[]>> {
    const touched = new Map([...this.tracks.values()].map((track) => [track, track.files]))
    const overlaps = new Map<Job, JobOverlap[]>()
    const merges = new Map<string, string[]>()
    for (const { pair, files } of sharedFiles(touched)) {
      const [first, second] = pair
      const commits = `${first.commit} ${second.commit}`
      const unmerged =
        this.merges.get(commits) ??
        (await mergeTrees(first.checkout, first.commit, second.commit)).conflicts
      merges.set(commits, unmerged)
      // Tasks on different bases may also conflict where neither has worked.
      const shared = new Set(files)
      const conflicts = unmerged.filter((file) => shared.has(file)).slice(0, MAX_FILES_SHOWN)
      const shown = [...new Set([...conflicts, ...files])].slice(0, MAX_FILES_SHOWN)
      for (const [own, other] of [pair, [second, first] as const]) {
        const overlap = { other: other.job, files: shown, conflicts }
        overlaps.set(own.job, [...(overlaps.get(own.job) ?? []), overlap])
      }
    }
    this.merges = merges
    return overlaps
  }

  private publish(overlaps: Map<Job, JobOverlap[]>): void {
    const before = new Map([...this.tracks.keys()].map((job) => [job, this.overlapsOf(job)]))
    this.overlaps = new Map([...overlaps].filter(([job]) => this.tracks.has(job)))
    for (const [job, shown] of before) {
      if (!isDeepStrictEqual(shown, this.overlapsOf(job))) this.changed.fire(job.group)
    }
  }
}
