import fs from 'node:fs'
import path from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { z } from 'zod'
import { parseJson } from '../system/json'
import { applyHunks, parsePatch } from './patch'
import { nameIn } from './paths'
import type { Edit } from './protocol'

/** What each file is to hold, by its name. Null stands for one that is to be gone. */
export type ExpectedFiles = Map<string, { text: string; isJson?: boolean } | null>

/** What some edits make of the files as they are now, or the file that a patch does not fit. */
export function expectedFiles(worktree: string, edits: Edit[]): ExpectedFiles | { misfit: string } {
  const expected: ExpectedFiles = new Map()
  const set = (file: string, content: { text: string; isJson?: boolean } | null) =>
    expected.set(nameIn(worktree, file), content)
  const textOf = (file: string) => {
    const name = nameIn(worktree, file)
    return expected.has(name) ? expected.get(name)?.text : readText(worktree, name)
  }
  for (const edit of edits) {
    if (edit.op === 'write_file') set(edit.path, { text: edit.content })
    if (edit.op === 'write_json')
      set(edit.path, { text: JSON.stringify(edit.value, null, 2), isJson: true })
    if (edit.op !== 'apply_patch') continue
    for (const { from, to, isCopy, hunks } of parsePatch(edit.patch)) {
      // `diff -N` names both sides of a file that is new.
      const isNew =
        from === null || hunks.some(({ at, lines }) => at === 0 && lines[0]?.[0] === '+')
      const before = from === null ? '' : (textOf(from) ?? (isNew ? '' : undefined))
      const text = before === undefined ? undefined : applyHunks(before, hunks)
      if (text === undefined) return { misfit: from ?? to ?? '' }
      if (from !== null && !isCopy) set(from, null)
      if (to !== null) set(to, { text })
    }
  }
  return expected
}

export function shortfallsOf(worktree: string, expected: ExpectedFiles): string[] {
  // A brief and a patch both lose how lines and files end.
  const plain = (text: string) => text.replaceAll('\r\n', '\n').trimEnd()
  const parsed = (text: string) => parseJson(text, z.unknown())
  return [...expected].flatMap(([name, wanted]) => {
    const text = readText(worktree, name)
    if (!wanted) return text === undefined ? [] : `${name} was not removed.`
    if (text === undefined) return `${name} was not written.`
    const isSame = wanted.isJson
      ? isDeepStrictEqual(parsed(text), parsed(wanted.text))
      : plain(text) === plain(wanted.text)
    return isSame ? [] : `${name} does not hold what was asked for.`
  })
}

function readText(worktree: string, name: string): string | undefined {
  const file = path.join(worktree, name)
  const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile()
  return isFile ? fs.readFileSync(file, 'utf8') : undefined
}
