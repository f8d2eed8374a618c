import { diffLines } from 'diff'
import type { ChangedFile } from '../../git/changed-files'
import type { TreeEdit } from '../../git/trees'
import { withBaseTests } from '../syntax/inline-tests'
import { isParsed } from '../syntax/languages'
import { mutantsOf, type Mutant } from '../syntax/mutants'
import { definedNames } from '../syntax/outline'
import { sameCode } from '../syntax/same-code'
import { textsOf } from './expectation'
import type { Submission } from './proof'
import { isProductCode } from './test-side'

/** The largest changes are tried, and a file that is larger than this was not written by hand. */
const MAX_FILES = 12
const MAX_LENGTH = 500_000

/** One way to break a commit's code. */
export interface Breakage {
  edits: Map<string, TreeEdit>
  /** Absent where the whole change to the code is taken back. */
  mutant?: Mutant & { file: string }
}

export interface Breakages {
  /** The code without this change. */
  reverted: Breakage
  /** Without the change, a test that only looks for a new name would fail too. */
  addsNames: boolean
  /** Whether a file is in a language that is not parsed. */
  hasOtherLanguage: boolean
  /** Likeliest to be noticed first, and spread over the files. */
  mutants: Breakage[]
  addsInlineTests: boolean
}

/** Undefined if no code has changed, comments and layout aside. */
export async function findBreakages({
  repository,
  files,
}: Submission): Promise<Breakages | undefined> {
  const code = files
    .filter((file) => isProductCode(file.path) && !file.isBinary)
    .toSorted((a, b) => b.added - a.added)
  const reverted = new Map<string, TreeEdit>()
  const found = { addsNames: false, hasOtherLanguage: false, addsInlineTests: false }
  const lists: Breakage[][] = []
  let hasChanged = false

  for (const [index, file] of code.entries()) {
    reverted.set(file.path, null).set(file.oldPath ?? file.path, file.old)
    if (!file.new || index >= MAX_FILES) continue
    const { mode } = file.new
    const { before, after } = await textsOf(repository, file)
    if (after.length > MAX_LENGTH || before === after) continue
    // In Rust, the old code has to be tried under the new tests.
    const old = file.path.endsWith('.rs') ? await withBaseTests(after, before, []) : before
    if (old !== before) {
      found.addsInlineTests ||= countInlineTests(after) > countInlineTests(before)
      reverted.set(file.oldPath ?? file.path, { text: old, mode })
    }
    if (await sameCode(file.path, old, after)) continue

    hasChanged = true
    found.hasOtherLanguage ||= !isParsed(file.path)
    const known = new Set(await definedNames(file.path, old))
    found.addsNames ||=
      file.operation !== 'modified' ||
      (await definedNames(file.path, after)).some((name) => !known.has(name))
    const mutants = await mutantsOf(file.path, after, changedLines(before, after))
    lists.push(mutants.map((mutant) => breakageOf(file, mutant, mode)))
  }
  if (!hasChanged) return undefined
  const longest = Math.max(0, ...lists.map(({ length }) => length))
  const mutants = Array.from({ length: longest }, (_, rank) =>
    lists.flatMap((list) => list[rank] ?? []),
  ).flat()
  return { ...found, reverted: { edits: reverted }, mutants }
}

function breakageOf({ path: file }: ChangedFile, mutant: Mutant, mode: string): Breakage {
  return { edits: new Map([[file, { text: mutant.text, mode }]]), mutant: { ...mutant, file } }
}

function changedLines(before: string, after: string): Set<number> {
  const lines = new Set<number>()
  let line = 1
  for (const { added, removed, count } of diffLines(before, after, { ignoreWhitespace: true })) {
    if (removed) continue
    for (let step = 0; step < count; step++, line++) if (added) lines.add(line)
  }
  return lines
}

function countInlineTests(source: string): number {
  return source.match(/#\[(\w+::)?test\b|\bassert(_\w+)?!/g)?.length ?? 0
}
