import { isDeepStrictEqual } from 'node:util'
import type { Overlap } from '#contract/fleet'
import type { ProjectServices } from '../apply/run-context'
import type { Runs } from '../apply/runs'
import { mergeTrees } from '../git/merge'
import { Coalescer, JobQueue } from '../system/async'
import { Emitter, type Disposable } from '../system/lifecycle'
import { sharedFiles } from './overlaps'
import { RadarTrack } from './radar-track'

/** A burst of edits is one look, and a task that is over sooner costs none. */
const SETTLE_MS = 4000
const MAX_FILES_SHOWN = 50

const keyOf = (change: string, task: string) => `${change}/${task}`

/** Finds running tasks that touch the same files, and asks Git whether they would merge. It looks only after an edit. */
export class Radar implements Disposable {
  private readonly tracks = new Map<string, RadarTrack>()
  private overlaps = new Map<string, Overlap[]>()
  /** The conflicts of two commits, by both their ids. */
  private merges = new Map<string, string[]>()
  private readonly sweeps = new JobQueue()
  private readonly sweeping = new Coalescer(
    () => void this.sweeps.run(() => this.sweep()),
    SETTLE_MS,
  )
  private readonly changed = new Emitter<string>()

  /** Fires with the name of a change. */
  readonly onDidChange = this.changed.event

  constructor(
    private readonly services: ProjectServices,
    private readonly runs: Runs,
  ) {
    runs.onDidChange(() => this.followRuns())
  }

  overlapsOf(change: string, task: string): Overlap[] {
    const overlaps = this.overlaps.get(keyOf(change, task)) ?? []
    return overlaps.filter((other) => this.tracks.has(keyOf(other.change, other.task)))
  }

  noteActivity(change: string, task: string): void {
    const track = this.tracks.get(keyOf(change, task))
    if (!track) return
    track.isStale = true
    if (this.tracks.size > 1) this.sweeping.request()
  }

  dispose(): void {
    this.sweeping.dispose()
    for (const track of this.tracks.values()) track.dispose()
  }

  private followRuns(): void {
    const running = new Set<string>()
    for (const { change, runners, repository } of this.runs.all) {
      for (const [task, { progress }] of runners) {
        const key = keyOf(change.name, task)
        running.add(key)
        if (this.tracks.has(key) || progress.status.state === 'starting') continue
        const checkout = { ...repository, folder: change.worktree(task) }
        const onActivity = () => this.noteActivity(change.name, task)
        this.tracks.set(key, new RadarTrack(change, task, checkout, onActivity))
        onActivity()
      }
    }
    for (const [key, track] of this.tracks) {
      if (running.has(key)) continue
      track.dispose()
      this.tracks.delete(key)
      for (const other of this.overlaps.get(key) ?? []) this.changed.fire(other.change)
      this.overlaps.delete(key)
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

  private async compare(): Promise<Map<string, Overlap[]>> {
    const touched = new Map([...this.tracks.values()].map((track) => [track, track.files]))
    const overlaps = new Map<string, Overlap[]>()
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
        const key = keyOf(own.change.name, own.task)
        const overlap = { change: other.change.name, task: other.task, files: shown, conflicts }
        overlaps.set(key, [...(overlaps.get(key) ?? []), overlap])
      }
    }
    this.merges = merges
    return overlaps
  }

  private publish(overlaps: Map<string, Overlap[]>): void {
    const before = this.overlaps
    this.overlaps = new Map([...overlaps].filter(([key]) => this.tracks.has(key)))
    for (const [key, { change }] of this.tracks) {
      if (!isDeepStrictEqual(before.get(key), overlaps.get(key))) this.changed.fire(change.name)
    }
  }
}
