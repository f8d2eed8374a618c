import path from 'node:path'
import { looseKey, scenarioName } from '../../specs/deltas/grammar'
import { readOutline, scenariosOf, textOf } from '../../specs/deltas/outline'
import { capabilityOfDelta, walkFolder } from '../../specs/documents'
import { specFolders } from '../../specs/paths'
import { readTextFile } from '../../specs/text-file'
import { unlessProblem } from '../../system/problem'
import type { Job } from '../../tasks/job'
import { findTest } from '../syntax/find-test'
import type { SealedFiles } from './store'

const LABEL = /(?:scenario|场景)\s*[:：]\s*(.+)/i

export interface Requirement {
  text: string
  scenarios: string[]
}

/** The requirements that a task names, as the change's deltas or else the project's specs have them. */
export function requirementsOf(root: string, { task, group }: Job): Requirement[] {
  const wanted = new Set(
    task.requirements.map((name) => looseKey(name.replace(/^#*\s*requirement\s*:/i, ''))),
  )
  const found = new Map<string, Requirement>()
  const folders = group.documentsFolder
    ? [group.documentsFolder, ...specFolders(root).map((specs) => path.dirname(specs))]
    : []
  for (const folder of wanted.size > 0 ? folders : []) {
    for (const file of walkFolder(path.join(folder, 'specs')).files) {
      const capability = capabilityOfDelta(`specs/${file}`)
      const text =
        capability &&
        unlessProblem(() => readTextFile(root, path.join(folder, 'specs', file))?.text)
      for (const block of readOutline(text || '').flatMap(({ blocks }) => blocks)) {
        const keys = [`${capability}/${block.name}`, block.name].map(looseKey)
        if (!keys.some((key) => wanted.has(key)) || found.has(keys[0] ?? '')) continue
        found.set(keys[0] ?? '', {
          text: textOf(block.lines),
          scenarios: scenariosOf(block).map(scenarioName),
        })
      }
    }
  }
  return [...found.values()]
}

/** What a sealed test may say that it tests. The implementer knows all of these, so naming one gives nothing away. */
export function scenarioTitles(root: string, job: Job): string[] {
  const { task } = job.owner
  const own = task.description
    .split('\n')
    .flatMap((line) =>
      /^[\s#*>-]*scenario/i.test(line)
        ? (LABEL.exec(line.replaceAll('*', ''))?.[1]?.trim() ?? [])
        : [],
    )
  const items = task.checklist.map(({ text }) => text.replace(/\s*[(（]\s*verify.*/is, ''))
  return [
    ...requirementsOf(root, job.owner).flatMap(({ scenarios }) => scenarios),
    ...own,
    ...items,
  ]
}

/** The title that a test gives in a `Scenario:` comment, or else in its name. */
export async function placeOf(
  name: string,
  files: SealedFiles,
  titles: string[],
): Promise<{ file: string | undefined; scenario: string | null }> {
  const longestIn = (text: string) =>
    titles
      .filter((title) => squeezed(title) !== '' && squeezed(text).includes(squeezed(title)))
      .sort((a, b) => b.length - a.length)[0]
  for (const [file, { content }] of files) {
    const text = content.toString()
    const place = await findTest(file, text, name)
    if (!place) continue
    const label = LABEL.exec(text.slice(place.start, place.end))?.[1] ?? ''
    return { file, scenario: longestIn(label) ?? longestIn(name) ?? null }
  }
  return { file: undefined, scenario: longestIn(name) ?? null }
}

/** `test_empty_cart`, `TestEmptyCart` and "Empty cart" are all the same. */
function squeezed(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}
