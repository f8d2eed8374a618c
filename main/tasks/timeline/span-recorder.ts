import type { Phase } from '#contract/timeline'
import type { AgentStatus } from '../../agents/status'
import type { Disposable } from '../../system/lifecycle'
import type { Job } from '../job'
import { phaseOf } from './spans'

/** How much of a long turn a crash can take off the timeline. */
const HEARTBEAT_MS = 60_000

/** Records what a job spends its time on, from the start of an attempt to its end. */
export class SpanRecorder implements Disposable {
  private phase: Phase | null = null
  private readonly heartbeat: NodeJS.Timeout

  constructor(
    private readonly job: Job,
    queuedSince: number | undefined,
  ) {
    if (queuedSince !== undefined) this.enter('queued', queuedSince)
    // An agent may wait for days, and must cost nothing meanwhile.
    const beat = () => this.phase !== 'waiting' && this.enter(this.phase)
    this.heartbeat = setInterval(beat, HEARTBEAT_MS).unref()
  }

  /** Whether the last span is still growing. */
  get isOpen(): boolean {
    return this.phase !== null
  }

  follow(status: AgentStatus): void {
    const phase = phaseOf(status, this.job.state.spans) ?? null
    if (phase !== this.phase) this.enter(phase)
  }

  dispose(): void {
    clearInterval(this.heartbeat)
    this.enter(null)
  }

  private enter(phase: Phase | null, start?: number): void {
    const wasOpen = this.isOpen
    this.phase = phase
    this.job.dispatch({ type: 'spanChanged', phase, wasOpen, start })
  }
}
