import { structuredPatch } from 'diff'
import { readBlob } from '../../git/blobs'
import type { ChangedFile } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import type { TestReport } from '../test-runs/report'

const HUNKS_SHOWN = 3
/** How far below its name a test's assertions are looked for. */
const TEST_LINES = 60

export type TestCase = TestReport['tests'][number]

export interface FileTexts {
  path: string
  before: string
  after: string
}

export async function textsOf(repository: Checkout, file: ChangedFile): Promise<FileTexts> {
  const read = async (version: ChangedFile['old']) =>
    version && !file.isBinary ? readBlob(repository, version.id) : ''
  return {
    path: file.oldPath ?? file.path,
    before: await read(file.old),
    after: await read(file.new),
  }
}

/** Not every runner says which file a test is in, so the file is also searched for the test's own name. */
export function isIn(test: TestCase, { path, before }: FileTexts): boolean {
  return test.file === null ? before.includes(ownName(test)) : test.file === path
}

/** The changed parts of a file, old and new, those in the named tests first. */
export function oldAndNew(
  { before, after }: FileTexts,
  tests: TestCase[],
): { before: string; after: string } {
  const lines = before.split('\n')
  const starts = tests
    .map((test) => lines.findIndex((line) => line.includes(ownName(test))) + 1)
    .filter(Boolean)
  const hunks =
    structuredPatch('', '', before, after, '', '', { context: 3, timeout: 1000 })?.hunks ?? []
  const weigh = ({ oldStart, oldLines, lines }: (typeof hunks)[number]) =>
    2 *
      Number(
        starts.some((start) => oldStart + oldLines >= start && oldStart <= start + TEST_LINES),
      ) +
    Number(lines.some((line) => line.startsWith('-')))
  const shown = hunks.toSorted((a, b) => weigh(b) - weigh(a)).slice(0, HUNKS_SHOWN)
  const side = (sign: string) =>
    hunks
      .filter((hunk) => shown.includes(hunk))
      .map(({ lines }) =>
        lines
          .filter((line) => line[0] === ' ' || line[0] === sign)
          .map((line) => line.slice(1))
          .join('\n'),
      )
      .join('\n⋯\n')
  return { before: side('-'), after: side('+') }
}

/** Without its suites and its parameters. */
export function ownName({ name }: Pick<TestCase, 'name'>): string {
  const last =
    name
      .replace(/\[.*\]$/, '')
      .split(/ [>›] |::/)
      .at(-1) ?? name
  if (last.includes(' ')) return last
  return /^Test\w*/.exec(last)?.[0] ?? last.split('.').at(-1) ?? last
}
