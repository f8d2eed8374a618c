import { Coalescer } from '../system/async'
import { DisposableStore, type Disposable } from '../system/lifecycle'
import type { Mirror, Snapshot } from './mirror'

const BATCH_MS = 5
/** xterm grows sluggish with more than this waiting to be parsed. */
const MAX_UNACKNOWLEDGED = 500_000
/** Viewers acknowledge in steps, so one that has caught up may still owe this much. */
const CAUGHT_UP = 50_000
/** How often a viewer that cannot keep up is sent a snapshot of the screen. */
const SNAPSHOT_INTERVAL_MS = 80
/** After this much, the end of the output is shown without waiting for the next snapshot. */
const JUMP = 200_000
/** With less output than this between two snapshots, streaming resumes. */
const RESUME_STREAMING_BELOW = 20_000

export interface ViewerSink {
  snapshot(snapshot: Snapshot): void
  data(data: string, offset: number): void
}

/** Streams a terminal to one client. One that falls behind is skipped ahead, and never slows the program. */
export class Viewer implements Disposable {
  private readonly store = new DisposableStore()
  private readonly batch = this.store.add(new Coalescer(() => this.send(), BATCH_MS))
  private readonly skipping = this.store.add(
    new Coalescer(() => this.skipAhead(), SNAPSHOT_INTERVAL_MS),
  )
  private unsent = ''
  private sent = 0
  private acknowledged = 0
  private behind = false

  constructor(
    private readonly mirror: Mirror,
    private readonly sink: ViewerSink,
  ) {
    this.store.add(mirror.onDidParse((data) => this.queue(data)))
    this.restart()
  }

  acknowledge(offset: number): void {
    this.acknowledged = Math.max(this.acknowledged, offset)
    if (this.behind && this.sent - this.acknowledged <= CAUGHT_UP) this.skipping.request()
  }

  /** Sends a full snapshot, and streams the output that follows it. */
  restart(): void {
    const snapshot = this.mirror.snapshot()
    this.skipping.cancel()
    this.unsent = ''
    this.behind = false
    this.sent = this.acknowledged = snapshot.offset
    this.sink.snapshot(snapshot)
  }

  dispose(): void {
    this.store.dispose()
  }

  /**
   * Sends only the screen: the scrollback costs a hundred times as much, and would be stale on
   * arrival.
   */
  private skipAhead(): void {
    const { offset, backlog, isGathering } = this.mirror
    if (isGathering && offset === this.sent) return this.skipping.request()
    if (!isGathering && offset + backlog - this.sent < RESUME_STREAMING_BELOW) return this.restart()
    this.sent = offset
    this.sink.snapshot(this.mirror.snapshot({ scrollback: 0 }))
  }

  private queue(data: string): void {
    const { offset, backlog } = this.mirror
    if (!this.behind) {
      this.unsent += data
      this.batch.request()
    } else if (backlog === 0 && offset - this.sent > JUMP) this.skipping.flush()
  }

  private send(): void {
    const data = this.unsent
    if (data === '') return
    this.unsent = ''
    this.sent += data.length
    const owed = this.sent - this.acknowledged
    this.behind = owed > CAUGHT_UP && owed + this.mirror.backlog > MAX_UNACKNOWLEDGED
    this.sink.data(data, this.sent)
  }
}
