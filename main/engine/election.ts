import { z } from 'zod'
import { PROTOCOL } from '#contract/wire'
import { parseJson } from '../system/json'
import { isRunning, ownIdentity, processIdentitySchema } from '../system/processes/process-identity'
import type { ProjectStore } from '../system/project-store'
import { SwapRecord } from '../system/swap-record'

const ownerSchema = z.object({
  version: z.literal(1),
  process: processIdentitySchema,
  address: z.string(),
  protocol: z.number().optional(),
})
export type RunningEngine = z.infer<typeof ownerSchema>

/** Decides which process is a project's engine. One that died is replaced at once. */
export class Election {
  private readonly record: SwapRecord
  private wonVersion: number | undefined

  constructor(store: ProjectStore) {
    this.record = new SwapRecord(store.file('engine'))
  }

  current(): RunningEngine | undefined {
    return runningEngine(this.record.read().text)
  }

  /** `address` must already be listening, so that whoever reads it can connect. */
  claim(address: string): boolean {
    const { version, text } = this.record.read()
    if (runningEngine(text)) return false
    const won = this.record.swap(
      version,
      JSON.stringify({ version: 1, process: ownIdentity(), address, protocol: PROTOCOL }),
    )
    if (won) this.wonVersion = version + 1
    return won
  }

  resign(): void {
    if (this.wonVersion !== undefined) this.record.swap(this.wonVersion, '{"version":1}')
    this.wonVersion = undefined
  }
}

function runningEngine(text = ''): RunningEngine | undefined {
  const owner = parseJson(text, ownerSchema)
  return owner && isRunning(owner.process) ? owner : undefined
}
