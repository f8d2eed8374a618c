import type { Outcome } from './report'

export type Runner =
  | 'node:test'
  | 'vitest'
  | 'jest'
  | 'mocha'
  | 'pytest'
  | 'unittest'
  | 'go'
  | 'cargo'
  | 'tap'
  | 'junit'

export type Counts = Record<Outcome, number>

/** A test as its runner described it. */
export interface TestCase {
  name: string
  outcome: Outcome
  /** Where it may be, likeliest first. A relative path starts at the folder in which the runner ran. */
  files?: string[]
  /** Go names a test's package and not its file. */
  goPackage?: string
  message?: string
}

/** What one start of one runner did. */
export interface Run extends Counts {
  runner: Runner
  broken: number
  tests: TestCase[]
  /** It ended before it had run every test. */
  isCutShort?: boolean
  /** The folder in which it ran, or the last part of that folder's path. */
  folder?: string
}

export interface PrintedRun extends Run {
  /** The indexes of its first and last line. */
  span: [number, number]
  /** It rests on one line, which a test of another runner may have printed. */
  isUncertain?: boolean
}

/** Finds one runner's runs in lines that have no colours, and of which none is empty. */
export type Reader = (lines: string[], checkout: string) => PrintedRun[]

export const SEPARATOR = ' > '
const MESSAGE_LINES = 8

export function countsOf(tests: Iterable<TestCase>): Counts {
  const counts = { passed: 0, failed: 0, skipped: 0 }
  for (const { outcome } of tests) counts[outcome]++
  return counts
}

/** Reads a summary such as `2 failed, 1 skipped`, and gives a function that adds up the numbers of some words. */
export function tally(summary: string): (...words: string[]) => number {
  const pairs = [...summary.matchAll(/\b(\d+) ([a-z]+(?: [a-z]+)?)/g)]
  return (...words) =>
    pairs.reduce((sum, [, count, word = '']) => sum + (words.includes(word) ? Number(count) : 0), 0)
}

/** A few lines from `start` on, up to a stack trace or the line that `end` matches. */
export function messageAt(lines: string[], start: number, end: RegExp): string {
  const near = lines.slice(start, start + MESSAGE_LINES)
  const stop = near.findIndex((line) => end.test(line) || /^\s+at \S/.test(line))
  return (stop === -1 ? near : near.slice(0, stop)).map((line) => line.trim()).join('\n')
}

/** Follows the suites of an outline that nests by indentation. */
export class Suites {
  private readonly open: { indent: number; name: string }[] = []

  enter(indent: number, name: string): void {
    this.leave(indent)
    this.open.push({ indent, name })
  }

  /** The full name of a test that is printed at this indentation. */
  nameOf(indent: number, name: string): string {
    this.leave(indent)
    return [...this.open.map((suite) => suite.name), name].join(SEPARATOR)
  }

  private leave(indent: number): void {
    while ((this.open.at(-1)?.indent ?? -1) >= indent) this.open.pop()
  }
}

/** Runners describe their failures after the list of tests, and say more there. */
export function withFailures(listed: TestCase[], failures: TestCase[]): TestCase[] {
  return [...listed.filter(({ outcome }) => outcome !== 'failed'), ...failures]
}
