import os from 'node:os'
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter'
import type { Row } from './measure'

/** Prints the rows as a Markdown table, each as soon as it is measured. */
export default class Table implements Reporter {
  onBegin(): void {
    const cores = os.availableParallelism()
    const load = os.loadavg()[0].toFixed(1)
    console.log(`${os.type()}, ${cores} cores, Node ${process.version}, load ${load}\n`)
    printRow(['Work', 'Median (range)', 'Baseline', 'Result', 'Target', 'Met'])
    printRow(Array(6).fill('---'))
  }

  onTestEnd(test: TestCase, result: TestResult): void {
    for (const { name, body } of result.attachments) {
      if (name !== 'row') continue
      const { work, ours, baseline, result, target, isMet }: Row = JSON.parse(String(body))
      printRow([work, ours, baseline, result, target, { true: 'yes', false: 'NO' }[String(isMet)]])
    }
    for (const error of result.errors) console.error(`${test.title}: ${error.stack}`)
  }

  onError(error): void {
    console.error(error.stack ?? error.message)
  }

  onStdOut(chunk: string | Buffer): void {
    process.stderr.write(chunk)
  }
}

function printRow(cells: (string | undefined)[]): void {
  console.log(`| ${cells.map((cell) => cell ?? '').join(' | ')} |`)
}
