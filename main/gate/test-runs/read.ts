import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../../system/files'
import { plainText, startOf } from '../../system/text'
import { hasAllNames, mergeDuplicates } from './duplicates'
import { Locator } from './locate'
import { readCargo } from './readers/cargo'
import { readGo } from './readers/go'
import { readJest } from './readers/jest'
import { readPrintedJunit } from './readers/junit'
import { readMocha } from './readers/mocha'
import { readNodeSpec } from './readers/node-spec'
import { readPytest } from './readers/pytest'
import { readTap } from './readers/tap'
import { readUnittest } from './readers/unittest'
import { readVitest } from './readers/vitest'
import type { TestReport } from './report'
import { readReportFiles } from './report-files'
import type { PrintedRun, Run } from './run'
import { splitStreams } from './streams'

const READERS = [
  readTap,
  readNodeSpec,
  readVitest,
  readJest,
  readMocha,
  readPytest,
  readUnittest,
  readGo,
  readCargo,
  readPrintedJunit,
]
const MESSAGE_LENGTH = 500

export interface FinishedCheck {
  /** Both stdout and stderr. */
  output: string
  /** The checkout. */
  folder: string
  reportFolder: string
  /** The untracked and ignored paths that the check left in the checkout. A folder's ends in a slash. */
  newFiles: string[]
}

/** What a check's tests did, or null if it ran no runner that is known. */
export async function readTestReport(input: FinishedCheck): Promise<TestReport | null> {
  const checkout = unlessMissing(() => fs.realpathSync(input.folder)) ?? input.folder
  const printed = splitStreams(input.output).flatMap(({ lines, folder }) =>
    outermost(READERS.flatMap((read) => read(lines, checkout))).map((run): Run => ({
      ...run,
      folder: run.folder ?? folder,
    })),
  )
  const written = await readReportFiles(checkout, input.reportFolder, input.newFiles)
  const runs = mergeDuplicates(printed, written)
  if (runs.length === 0) return null

  const locator = new Locator(checkout)
  const portable = (text: string) =>
    text.replaceAll(checkout + path.sep, '').replaceAll(checkout, '.')
  const tests: TestReport['tests'] = []
  for (const run of runs) {
    for (const test of run.tests) {
      const { name, outcome, message } = test
      const text = outcome === 'failed' && message && portable(plainText(message))
      tests.push({
        name: portable(name),
        file: await locator.fileOf(test, run.folder),
        outcome,
        ...(text ? { message: startOf(text, MESSAGE_LENGTH) } : {}),
      })
    }
  }
  const sum = (key: 'passed' | 'failed' | 'skipped' | 'broken') =>
    runs.reduce((total, run) => total + run[key], 0)
  return {
    runners: [...new Set(runs.map(({ runner }) => runner))],
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
    broken: sum('broken'),
    tests,
    hasAllNames: runs.every(hasAllNames),
  }
}

/** What looks like a run inside another run was printed by one of that run's tests. */
function outermost(runs: PrintedRun[]): PrintedRun[] {
  const hasCertain = runs.some(({ isUncertain }) => !isUncertain)
  const kept: PrintedRun[] = []
  let end = -1
  for (const run of runs.toSorted((a, b) => a.span[0] - b.span[0] || b.span[1] - a.span[1])) {
    if (run.span[1] < end || (run.isUncertain && hasCertain)) continue
    kept.push(run)
    end = run.span[1]
  }
  return kept
}
