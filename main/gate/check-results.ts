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
  /** Set for a failure that has not been repeated yet, and so may not be the code's fault. */
  suspicion: z.object({ hadCompany: z.boolean(), showsContention: z.boolean() }).nullable(),
})
export type StoredResult = z.infer<typeof storedSchema>

export interface CheckResult extends StoredResult {
  check: Check
  /** It comes from the store, and nothing was run for it. */
  isReused: boolean
}

/** What each check has given, by the keys of `resultKeys`. It is a cache: a result that is lost is found out again. */
export class CheckResults {
  readonly logFolder: string

  constructor(readonly folder: string) {
    this.logFolder = path.join(folder, 'logs')
  }

  get(key: string): StoredResult | undefined {
    return parseJson(
      unlessMissing(() => fs.readFileSync(this.fileOf(key), 'utf8')) ?? '',
      storedSchema,
    )
  }

  set(key: string, { run, report, rewrote, builds, suspicion }: StoredResult): void {
    const stored: StoredResult = { version: 1, run, report, rewrote, builds, suspicion }
    writeFileAtomic(this.fileOf(key), JSON.stringify(stored), { durable: false })
  }

  private fileOf(key: string): string {
    return path.join(this.folder, 'results', `${key}.json`)
  }
}
