import type { Phase, Span } from '#contract/timeline'
import type { ChangeState } from './change-state'
import { extended, phaseOf, withSpan } from './spans'
import type { TaskProgress } from './task-progress'

/** How much of a long turn a crash can take off the timeline. */
const HEARTBEAT_MS = 60_000

/** Keeps in a task's record what it spends its time on, from its start to its end. */
export class SpanRecorder {
  private phase: Phase | undefined
  private readonly heartbeat: NodeJS.Timeout

  constructor(
    private readonly change: ChangeState,
    private readonly task: string,
    private readonly progress: TaskProgress,
    queuedSince: number | undefined,
  ) {
    if (queuedSince !== undefined) {
      this.note(withSpan(this.spans, { phase: 'queued', start: queuedSince, end: queuedSince }))
      this.phase = 'queued'
    }
    this.follow()
    progress.onDidChange(() => this.follow())
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref()
  }

  get isOpen(): boolean {
    return this.phase !== undefined
  }

  dispose(): void {
    clearInterval(this.heartbeat)
  }

  private get spans(): Span[] {
    return this.change.record(this.task).spans
  }

  private follow(): void {
    const phase = phaseOf(this.progress.status, this.spans)
    if (phase === this.phase) return
    const now = Date.now()
    const ended = this.phase ? extended(this.spans, now) : this.spans
    this.phase = phase
    this.note(phase ? withSpan(ended, { phase, start: now, end: now }) : ended)
  }

  /** An agent may wait for days, and must cost nothing meanwhile. */
  private beat(): void {
    if (this.phase && this.phase !== 'waiting') this.note(extended(this.spans, Date.now()))
  }

  private note(spans: Span[]): void {
    this.change.noteRecord(this.task, { spans })
  }
}
