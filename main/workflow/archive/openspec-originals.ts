import fs from 'node:fs'
import path from 'node:path'
import type { Problem } from '#contract/problem'
import { capabilityOfDelta, walkFolder } from '../../specs/documents'
import { changeFolder, OPENSPEC_FOLDER, projectPath } from '../../specs/paths'
import { readTextFile } from '../../specs/text-file'
import { unlessMissing } from '../../system/files'
import { explained, unlessProblem } from '../../system/problem'

/**
 * Warns of the OpenSpec change that this one was imported from, which has its name or one of its
 * deltas. That folder is the user's, so it is not moved.
 */
export function openOriginals(root: string, change: string): Problem[] {
  const own = changeFolder(root, change)
  const deltas = walkFolder(own).files.filter(capabilityOfDelta)
  const textOf = (folder: string, name: string) =>
    unlessProblem(() => readTextFile(root, path.join(folder, name))?.text)
  const changes = path.join(root, OPENSPEC_FOLDER, 'changes')
  const names = unlessMissing(() => fs.readdirSync(changes)) ?? []
  return names.flatMap((name): Problem | [] => {
    const folder = path.join(changes, name)
    const isOriginal = deltas.some((delta) => {
      const text = textOf(folder, delta)
      return text !== undefined && (name === change || text === textOf(own, delta))
    })
    if (!isOriginal) return []
    const file = projectPath(root, folder)
    return { code: 'refused', file, ...explained('archive.openInOpenSpec', { name }) }
  })
}
