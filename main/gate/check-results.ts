import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { z } from 'zod'
import { checkRunSchema } from '#contract/evidence'
import { unlessMissing, writeFileAtomic } from '../system/files'
import { parseJson } from '../system/json'
import type { Check } from './checks'
import { testReportSchema } from './test-runs/report'

const storedSchema = z.object({
  version: z.literal(1),
  run: checkRunSchema,
  report: testReportSchema.nullable(),
  /** The tree that the checks left, if they rewrote tracked files. */
  rewrote: z.string().nullable(),
  /** It left files that a later check may need. */
  builds: z.boolean(),
})
export type StoredResult = z.infer<typeof storedSchema>

export interface CheckResult extends StoredResult {
  check: Check
  /** It comes from the store, and nothing was run for it. */
  isReused: boolean
}

/** All that a result depends on. */
export interface ResultKey {
  tree: string
  /** From `identityOf`. */
  check: string
  /** The digest of the set-up and the copied files. */
  recipe: string
}

/** What each check has given on each tree. It is a cache: a result that is lost is found out again. */
export class CheckResults {
  readonly logFolder: string

  constructor(readonly folder: string) {
    this.logFolder = path.join(folder, 'logs')
  }

  get(key: ResultKey): StoredResult | undefined {
    return parseJson(
      unlessMissing(() => fs.readFileSync(this.fileOf(key), 'utf8')) ?? '',
      storedSchema,
    )
  }

  set(key: ResultKey, { run, report, rewrote, builds }: Omit<StoredResult, 'version'>): void {
    const stored: StoredResult = { version: 1, run, report, rewrote, builds }
    writeFileAtomic(this.fileOf(key), JSON.stringify(stored), { durable: false })
  }

  private fileOf({ tree, check, recipe }: ResultKey): string {
    const name = createHash('sha256').update([tree, recipe, check].join('\0')).digest('hex')
    return path.join(this.folder, 'results', `${name.slice(0, 32)}.json`)
  }
}
