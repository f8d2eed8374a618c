import fs from 'node:fs/promises'
import path from 'node:path'
import { parseJunit } from './readers/junit'
import { readTap } from './readers/tap'
import type { Run } from './run'
import { splitStreams } from './streams'
import { filesUnder } from './walk'

/** Packages, compiler output and copies of fixtures: what looks like a report in these is not this run's. */
const NO_REPORTS =
  /(^|\/)(node_modules|\.git|\.?venv|site-packages|__pycache__|target\/(debug|release)|(test-)?classes|resources|_*fixtures_*|testdata)(\/|$)/
const MAX_BYTES = 100 * 1024 * 1024

/** The runs in the JUnit and TAP files that a check wrote. */
export async function readReportFiles(
  checkout: string,
  reportFolder: string,
  newFiles: string[],
): Promise<Run[]> {
  const found = [await filesIn(reportFolder, '')]
  for (const entry of newFiles.filter((each) => !NO_REPORTS.test(each)))
    found.push(entry.endsWith('/') ? await filesIn(checkout, entry) : [path.join(checkout, entry)])

  const texts = new Set<string>()
  const runs: Run[][] = []
  for (const file of found.flat().filter((each) => /\.(xml|tap)$/i.test(each))) {
    const stats = await fs.lstat(file).catch(() => undefined)
    if (!stats?.isFile() || stats.size > MAX_BYTES) continue
    const text = await fs.readFile(file, 'utf8')
    // Builds copy their reports to where a CI server looks for them.
    if (texts.has(text)) continue
    texts.add(text)
    if (/\.tap$/i.test(file))
      runs.push(splitStreams(text).flatMap(({ lines }) => readTap(lines, checkout)))
    else if (text.includes('<testsuite')) runs.push([parseJunit(text, checkout) ?? []].flat())
  }
  return runs.flat()
}

async function filesIn(root: string, folder: string): Promise<string[]> {
  const files = await filesUnder(path.join(root, folder), (inner) =>
    NO_REPORTS.test(folder + inner),
  )
  return files.sort().map((file) => path.join(root, folder, file))
}
