import type { Usage } from '#contract/usage'
import { FileTail } from '../../system/logs/file-tail'
import type { AgentLaunch } from '../adapter'
import { addUsage, NO_USAGE, usageSince } from '../usage'
import type { CostEstimate, HeadlessCli } from './cli'
import { priced } from './prices'

/**
 * Measures a CLI that tells only its tokens, and only as a turn ends. A whole task may be one turn,
 * so its transcript is read meanwhile, which also names the model.
 */
export class CostEstimator {
  private readonly startedAt = new Date().toISOString()
  /** A response may be written several times. */
  private readonly responses = new Set<string>()
  private transcript: FileTail | undefined
  private model: string | null
  private counted = NO_USAGE
  private reported = NO_USAGE

  constructor(
    private readonly cli: Pick<HeadlessCli, 'reportsRunningTotal'>,
    private readonly estimate: CostEstimate,
    private readonly launch: Pick<AgentLaunch, 'environment' | 'profile' | 'onUsage'>,
  ) {
    this.model = launch.profile.model
  }

  read(conversation: string | null): void {
    if (!this.transcript && conversation) {
      const file = this.estimate.findTranscript(this.launch.environment, conversation)
      this.transcript = file === undefined ? undefined : new FileTail(file)
    }
    for (const line of this.transcript?.newLines() ?? []) {
      const response = this.estimate.readResponse(line)
      if (!response || response.at < this.startedAt || this.responses.has(response.id)) continue
      this.responses.add(response.id)
      this.model = response.model
      this.counted = addUsage(this.counted, response.usage)
      this.spend(response.usage)
    }
  }

  /** What the CLI itself says of the turn. */
  report(usage: Usage): void {
    this.reported = addUsage(this.reported, usage)
  }

  /** Adds what the transcript lacked, such as side requests, or everything if it could not be read. */
  endTurn(conversation: string | null): void {
    this.read(conversation)
    // A running total may include an earlier turn that failed, which was counted then.
    const isSettled = this.cli.reportsRunningTotal && this.counted !== NO_USAGE
    if (!isSettled) this.spend(usageSince(this.counted, this.reported))
    this.counted = this.reported = NO_USAGE
  }

  private spend(usage: Usage): void {
    if (Object.values(usage).some((amount) => amount > 0))
      this.launch.onUsage(priced(usage, [this.model, this.estimate.usualModel]))
  }
}
