import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import type { Usage } from '#contract/usage'
import { unlessMissing } from '../../system/files'
import { FolderWatcher } from '../../system/folder-watcher'
import { parseJson } from '../../system/json'
import type { Disposable } from '../../system/lifecycle'
import { FileTail } from '../../system/logs/file-tail'
import { addUsage, NO_USAGE, usageSince } from '../usage'
import { readStatus, type Status } from './status-line'
import { tokenCountsSchema, tokensOf } from './tokens'

const responseSchema = z.object({
  timestamp: z.string(),
  message: z.object({
    id: z.string(),
    usage: tokenCountsSchema,
  }),
})
/** Written when a Claude Code exits, and taken up by the one that resumes it. */
const costSchema = z.object({ totalCostUSD: z.number() })

/** Measures one Claude Code session: tokens from its transcripts, and cost from its status line. */
export class UsageMeter implements Disposable {
  private readonly startedAt = new Date().toISOString()
  private readonly tails = new Map<string, FileTail>()
  /** A response is written once for each of its blocks, with the count so far. */
  private readonly responses = new Map<string, Usage>()
  private transcript: string | undefined
  private status: Status | undefined
  /** The conversation's total, as far as it has been reported or was spent before this start. */
  private countedUsd = 0
  private unreported = NO_USAGE
  private readonly watcher: FolderWatcher

  constructor(
    private readonly statusFile: string,
    private readonly onUsage: (usage: Usage) => void,
  ) {
    fs.rmSync(statusFile, { force: true })
    const folders = [{ folder: path.dirname(statusFile), names: [path.basename(statusFile)] }]
    this.watcher = new FolderWatcher(
      () => folders,
      () => this.read(),
    )
  }

  /** When the subscription's exhausted allowance resets. */
  get resetsAt(): number | null {
    const windows = Object.values(this.status?.rate_limits ?? {})
    const resets = windows.flatMap((each) =>
      each && each.used_percentage >= 100 ? each.resets_at : [],
    )
    return resets.length > 0 ? Math.max(...resets) * 1000 : null
  }

  /** Call with each hook's transcript. */
  follow(transcript: string): void {
    if (!transcript.endsWith('.jsonl')) return
    if (this.transcript === undefined) this.countedUsd = this.readTranscript(transcript) ?? 0
    this.transcript = transcript
    this.read()
  }

  /** Call once the program has exited. */
  dispose(): void {
    this.watcher.dispose()
    this.read()
  }

  private read(): void {
    if (this.transcript === undefined) return
    const finalUsd = this.readTranscript(this.transcript)
    const subagents = path.join(this.transcript.replace(/\.jsonl$/, ''), 'subagents')
    for (const name of unlessMissing(() => fs.readdirSync(subagents)) ?? []) {
      if (name.endsWith('.jsonl')) this.readTranscript(path.join(subagents, name))
    }
    this.status = readStatus(this.statusFile) ?? this.status
    const totalUsd = finalUsd ?? this.status?.cost.total_cost_usd ?? this.countedUsd
    // A total that falls has started again, as after `/clear`.
    const costUsd = totalUsd >= this.countedUsd ? totalUsd - this.countedUsd : totalUsd
    this.countedUsd = totalUsd
    if (finalUsd !== undefined) this.forgetStatus()

    const usage = addUsage(this.unreported, { costUsd })
    this.unreported = NO_USAGE
    if (Object.values(usage).some((amount) => amount > 0)) this.onUsage(usage)
  }

  /** Drops the saved status line, which is older than the total that has just been counted. */
  private forgetStatus(): void {
    this.status = undefined
    fs.rmSync(this.statusFile, { force: true })
  }

  /** Counts the new responses, and gives the last total that the new lines hold. */
  private readTranscript(file: string): number | undefined {
    const tail = this.tails.get(file) ?? new FileTail(file)
    this.tails.set(file, tail)
    let totalUsd: number | undefined
    for (const line of tail.newLines()) {
      if (line.includes('"totalCostUSD"'))
        totalUsd = parseJson(line, costSchema)?.totalCostUSD ?? totalUsd
      const response = line.includes('"usage"') ? parseJson(line, responseSchema) : undefined
      if (response && response.timestamp >= this.startedAt) this.count(response.message)
    }
    return totalUsd
  }

  private count({ id, usage }: z.infer<typeof responseSchema>['message']): void {
    const before = this.responses.get(id) ?? NO_USAGE
    const now = { ...tokensOf(usage), costUsd: 0 }
    this.responses.set(id, now)
    this.unreported = addUsage(this.unreported, usageSince(before, now))
  }
}
