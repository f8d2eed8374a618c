import type { Usage } from '#contract/usage'
import { FileTail } from '../../system/logs/file-tail'
import type { AgentLaunch } from '../adapter'
import { addUsage, NO_USAGE, usageSince } from '../usage'
import type { CostEstimate } from './cli'
import { priced } from './prices'
import type { UsageReport } from './protocol'
import { usageIncrease } from './usage-increase'

/**
 * Measures an agent, and prices its tokens unless it tells its cost. Some tell their tokens only as a turn
 * ends, and a whole task may be one turn, so their transcript is read meanwhile, which also names the model.
 */
export class CostEstimator {
  private readonly startedAt = new Date().toISOString()
  /** A response may be written several times. */
  private readonly responses = new Set<string>()
  private transcript: FileTail | undefined
  private model: string | null
  private counted = NO_USAGE
  private reported = NO_USAGE
  private reportsTotals = false
  private tellsCost = false

  constructor(
    private readonly estimate: CostEstimate | undefined,
    private readonly launch: Pick<
      AgentLaunch,
      'environment' | 'profile' | 'onUsage' | 'stateFolder'
    >,
  ) {
    this.model = launch.profile.model
  }

  read(conversation: string | null): void {
    if (!this.transcript && conversation) {
      const file = this.estimate?.findTranscript(this.launch.environment, conversation)
      this.transcript = file === undefined ? undefined : new FileTail(file)
    }
    for (const line of this.transcript?.newLines() ?? []) {
      const response = this.estimate?.readResponse(line)
      if (!response || response.at < this.startedAt || this.responses.has(response.id)) continue
      this.responses.add(response.id)
      this.model = response.model
      this.counted = addUsage(this.counted, response.usage)
      this.spend(response.usage)
    }
  }

  /** What the agent itself says. */
  report({ usage, isTotal = false, model }: UsageReport, conversation: string | null): void {
    const added = isTotal ? usageIncrease(usage, conversation, this.launch.stateFolder) : usage
    this.reportsTotals = isTotal
    this.tellsCost ||= usage.costUsd > 0
    if (this.estimate) return void (this.reported = addUsage(this.reported, added))
    this.model = model ?? this.model
    this.spend(added)
  }

  /** Adds what the transcript lacked, such as side requests, or everything if it could not be read. */
  endTurn(conversation: string | null): void {
    this.read(conversation)
    // A running total may include an earlier turn that failed, which was counted then.
    const isSettled = this.reportsTotals && this.counted !== NO_USAGE
    if (!isSettled) this.spend(usageSince(this.counted, this.reported))
    this.counted = this.reported = NO_USAGE
  }

  private spend(usage: Usage): void {
    if (Object.values(usage).every((amount) => amount === 0)) return
    const models = [this.model, this.estimate?.usualModel ?? null]
    this.launch.onUsage(this.tellsCost ? usage : priced(usage, models))
  }
}
