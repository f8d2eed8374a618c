import fs from 'node:fs'
import { msg } from '#contract/message'
import { unlessMissing } from '../system/files'
import { badInput, unlessProblem } from '../system/problem'
import { didYouMean } from '../system/spelling'
import { someOf } from '../system/text'
import { quote } from './findings'
import { CHANGE_ID, changeIds, formatChangeId } from './ids'
import { changeFolder, changesFolder, planFile, projectPath } from './paths'
import { SAFE_NAME_RULE, whyUnsafe } from './safe-name'
import { folderCreatedAt, readStatus } from './status'

const ARCHIVE = 'archive'
const MAX_NAMES_LISTED = 20

export function listChanges(root: string): string[] {
  const entries = unlessMissing(() => fs.readdirSync(changesFolder(root), { withFileTypes: true }))
  return (entries ?? [])
    .filter(({ name }) => name.toLowerCase() !== ARCHIVE && !name.startsWith('.'))
    .filter((entry) => entry.isDirectory() || leadsToFolder(changeFolder(root, entry.name)))
    .map(({ name }) => name)
    .sort()
}

/** The change with this name or, with no name, the one that was created last. */
export function resolveChange(root: string, name?: string): string {
  const changes = listChanges(root)
  const change = name === undefined ? latestOf(root, changes) : findChange(root, name)
  if (change !== undefined) return change
  const suggestion = name === undefined ? undefined : didYouMean(name, changes)
  throw badInput({
    file: projectPath(root, changesFolder(root)),
    message:
      name === undefined
        ? msg('change.noneInProject')
        : msg('change.notFound', { name: quote(name) }),
    remedy:
      changes.length > 0
        ? (suggestion ?? msg('change.nameOneOf', { changes: someOf(changes, MAX_NAMES_LISTED) }))
        : msg('change.create', { file: projectPath(root, planFile(root, '<name>')) }),
  })
}

/** By its name, or by its id such as `C-004`. */
export function findChange(root: string, name: string): string | undefined {
  const changes = listChanges(root)
  const named = namedOf(changes, name)
  const number = CHANGE_ID.exec(name)?.[1]
  if (named !== undefined || number === undefined) return named
  return [...changeIds(root, changes)].find(
    ([, id]) => id.toUpperCase() === formatChangeId(Number(number)),
  )?.[0]
}

export function assertChangeName(name: string): void {
  const reason = name.toLowerCase() === ARCHIVE ? msg('name.reserved') : whyUnsafe(name)
  if (reason === null) return
  throw badInput({
    message: msg('change.badName', { name: quote(name), reason }),
    remedy: msg('change.rename', { rule: SAFE_NAME_RULE }),
  })
}

function leadsToFolder(file: string): boolean {
  return fs.existsSync(file) && fs.statSync(file).isDirectory()
}

function namedOf(changes: string[], name: string): string | undefined {
  // Shell completion adds the slash, and macOS may store accents decomposed.
  const wanted = name.replace(/[/\\]$/, '').normalize()
  return changes.find((change) => change.normalize() === wanted)
}

function latestOf(root: string, changes: string[]): string | undefined {
  const dated = changes.map((change) => ({ change, time: creationTime(root, change) }))
  return dated.sort((a, b) => a.time - b.time).at(-1)?.change
}

function creationTime(root: string, change: string): number {
  const written = unlessProblem(() => readStatus(root, change).createdAt) ?? ''
  // Unless the year comes first, the day cannot be told from the month.
  const recorded = /^\d{4}/.test(written) ? Date.parse(written) : NaN
  return Number.isNaN(recorded) ? (folderCreatedAt(root, change)?.getTime() ?? 0) : recorded
}
