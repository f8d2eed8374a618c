import { diffLines } from 'diff'
import type { ChangedFile } from '../../git/changed-files'
import { counted, markdownTable, oneLine } from '../../system/text'
import type { Difference } from './contract'
import { codeBlock, fitting, inert } from './markdown'

/** GitHub takes a body of 65,536 characters. */
const ROOM = { exports: 22_000, dependencies: 4000, files: 9000 }
const SIGNATURE_LINES = 40
const SIGNATURE_WIDTH = 200

export function describeExports(exports: Difference[]): string {
  if (exports.length === 0) return 'No exported TypeScript signature is different.'
  const removed = exports.filter(({ after }) => after === null).length
  const added = exports.filter(({ before }) => before === null).length
  const counts = `${added} added, ${exports.length - added - removed} changed, ${removed} removed.`
  const parts = exports.map((difference, index) => {
    const isFirst = difference.file !== exports[index - 1]?.file
    const heading = isFirst ? `@@ ${oneLine(difference.file)} @@\n` : ''
    return heading + signatureDiff(difference)
  })
  return `${counts}\n\n${fitting(parts, ROOM.exports, (shown) => codeBlock(shown.join('\n'), 'diff'))}`
}

function signatureDiff({ before, after }: Difference): string {
  const ended = (text: string | null) => (text === null ? '' : `${text}\n`)
  const lines = diffLines(ended(before), ended(after)).flatMap(({ added, removed, value }) => {
    const mark = added ? '+' : removed ? '-' : ' '
    const own = value.trimEnd().split('\n')
    // Of a run of unchanged lines, the first and the last are enough to place the change.
    const shown = mark === ' ' && own.length > 3 ? [own[0], '    …', own.at(-1)] : own
    return shown.map((line = '') => `${mark} ${line.slice(0, SIGNATURE_WIDTH)}`)
  })
  const rest = lines.length > SIGNATURE_LINES ? ['  …'] : []
  return [...lines.slice(0, SIGNATURE_LINES), ...rest].join('\n')
}

export function describeDependencies(dependencies: Difference[]): string {
  if (dependencies.length === 0) return 'None.'
  const rows = dependencies.map(({ name, before, after, file }) =>
    [name, before ?? 'added', after ?? 'removed', file].map(inert),
  )
  return fitting(rows, ROOM.dependencies, (shown) =>
    markdownTable(['Package', 'Before', 'After', 'In'], shown),
  )
}

export function describeFiles(files: (ChangedFile & { isBinary: boolean })[]): string {
  const sum = (side: 'added' | 'removed') => files.reduce((total, file) => total + file[side], 0)
  const rows = files.map(({ path, oldPath, operation, added, removed, isBinary }) => [
    inert(oldPath ? `${oldPath} → ${path}` : path),
    operation,
    isBinary ? 'binary' : `+${added} −${removed}`,
  ])
  const listed = fitting(rows, ROOM.files, (shown) =>
    markdownTable(['File', 'Change', 'Lines'], shown),
  )
  return `${counted(files.length, 'file')}, +${sum('added')} −${sum('removed')}.\n\n${listed}`
}
