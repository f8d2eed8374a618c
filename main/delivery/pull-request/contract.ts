import path from 'node:path'
import { z } from 'zod'
import { objectSizes, readBlob } from '../../git/blobs'
import { SUBMODULE_MODE, type ChangedFile, type FileVersion } from '../../git/changed-files'
import type { Checkout } from '../../git/core'
import { parseJson } from '../../system/json'

const TYPESCRIPT = /\.[cm]?tsx?$/
const TEST = /\.(test|spec)\.[cm]?tsx?$|(^|\/)__tests__\//
/** A larger source file is generated. */
const MAX_SOURCE_BYTES = 1_000_000

/** Something named that was added, changed or removed. A side is null where it is not there. */
export interface Difference {
  file: string
  name: string
  before: string | null
  after: string | null
}

/** What the work changes for the code around it. */
export interface Contract {
  exports: Difference[]
  dependencies: Difference[]
}

type Reader = (file: string, text: string) => Map<string, string>

export async function readContract(
  repository: Checkout,
  entries: ChangedFile[],
): Promise<Contract> {
  const sources = entries.filter(({ path: file }) => TYPESCRIPT.test(file) && !TEST.test(file))
  const manifests = entries.filter(({ path: file }) => path.posix.basename(file) === 'package.json')
  const dependencies = await compare(repository, manifests, dependenciesOf)
  if (sources.length === 0) return { exports: [], dependencies }
  // The compiler is large, so it is loaded only for work that needs it.
  const { exportsOf } = await import('./exports')
  return { exports: await compare(repository, sources, exportsOf), dependencies }
}

async function compare(repository: Checkout, entries: ChangedFile[], read: Reader) {
  const versionsOf = (entry: ChangedFile) => [entry.old ?? [], entry.new ?? []].flat()
  const ids = entries.flatMap(versionsOf).map(({ id }) => id)
  const sizes = await objectSizes(repository, ids)
  const isReadable = ({ id, mode }: FileVersion) =>
    mode !== SUBMODULE_MODE && (sizes.get(id) ?? 0) <= MAX_SOURCE_BYTES
  const namesIn = async (file: string, version: FileVersion | null) =>
    read(file, version ? await readBlob(repository, version.id) : '')

  const differences: Difference[] = []
  for (const entry of entries.filter((each) => versionsOf(each).every(isReadable))) {
    const { path: file } = entry
    const [old, now] = await Promise.all([namesIn(file, entry.old), namesIn(file, entry.new)])
    for (const name of new Set([...now.keys(), ...old.keys()])) {
      const [before, after] = [old.get(name) ?? null, now.get(name) ?? null]
      if (before !== after) differences.push({ file, name, before, after })
    }
  }
  return differences
}

const ranges = z.record(z.string(), z.string()).catch({})
const manifestSchema = z.object({
  dependencies: ranges,
  devDependencies: ranges,
  peerDependencies: ranges,
  optionalDependencies: ranges,
})

/** Each dependency's range, and its kind unless that is the plain one. */
function dependenciesOf(_file: string, text: string): Map<string, string> {
  const found = new Map<string, string>()
  for (const [section, packages] of Object.entries(parseJson(text, manifestSchema) ?? {})) {
    const kind = section === 'dependencies' ? '' : ` (${section.replace('Dependencies', '')})`
    for (const [name, range] of Object.entries(packages))
      found.set(name, [found.get(name) ?? [], `${range}${kind}`].flat().join(', '))
  }
  return found
}
