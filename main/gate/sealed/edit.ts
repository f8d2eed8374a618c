import fs from 'node:fs'
import path from 'node:path'
import { msg } from '#contract/message'
import type { SuppliedTest } from '#contract/second-opinions'
import { quote } from '../../specs/findings'
import { SPEC_FOLDER } from '../../specs/paths'
import { badInput, explained } from '../../system/problem'
import type { Job } from '../../tasks/job'
import { PRIVATE_FOLDER } from '../../worktrees/private-folder'
import { isTestSide } from '../proofs/test-side'
import { findTest } from '../syntax/find-test'
import { readSealed, seal, type SealedFiles } from './store'

export const MAX_SEALED_BYTES = 5 * 1024 * 1024

/** Reads the tests that a user supplies, or throws what is wrong with one. */
export function readSupplied(tests: SuppliedTest[]): { files: SealedFiles; sources: string[] } {
  const files: SealedFiles = new Map()
  for (const test of tests) {
    const file = path.posix.normalize(test.path.replaceAll('\\', '/'))
    const closed = ['', '..', '.git', SPEC_FOLDER, PRIVATE_FOLDER]
    if (file.split('/').some((name) => closed.includes(name.toLowerCase())) || /^\w:|\0/.test(file))
      throw badInput(explained('sealed.outside', { file: quote(test.path) }))
    if (!isTestSide(file)) throw badInput(explained('sealed.notATest', { file: quote(file) }))
    files.set(file, {
      by: 'user',
      content: 'text' in test ? Buffer.from(test.text) : read(test.from),
    })
  }
  return {
    files,
    sources: tests.flatMap((test) => ('from' in test ? fs.realpathSync(test.from) : [])),
  }
}

function read(file: string): Buffer {
  const stat = fs.statSync(file, { throwIfNoEntry: false })
  if (!stat?.isFile()) throw badInput({ file, ...explained('sealed.noFile') })
  if (stat.size > MAX_SEALED_BYTES) throw badInput({ file, ...explained('sealed.tooLarge') })
  return fs.readFileSync(file)
}

/** Adds the user's files. One that replaces another is recorded as a correction. */
export function supply(job: Job, given: ReturnType<typeof readSupplied>, by: string): void {
  const files = readSealed(job)
  const changes = [...given.files]
    .filter(([file, { content }]) => files.get(file)?.content.equals(content) === false)
    .map(([subject]) => ({ what: 'corrected' as const, subject, by, why: '' }))
  for (const [file, { content }] of given.files)
    files.set(file, { content, by: files.get(file)?.by ?? 'user' })
  seal(job, files, { changes, sources: given.sources })
}

/** Cuts tests out of their files, by the names that their runner gave them. A path takes out the whole file. */
export async function dropTests(
  job: Job,
  names: string[],
  decision: { by: string; why: string },
): Promise<void> {
  const files = readSealed(job)
  for (const name of new Set(names)) {
    if (files.delete(name)) continue
    const places = await Promise.all(
      [...files].map(async ([file, entry]) => {
        const text = entry.content.toString()
        const place = await findTest(file, text, name)
        return place ? [{ file, entry, text, ...place }] : []
      }),
    )
    const [found, another] = places.flat()
    if (!found || another)
      throw badInput({
        message: msg('sealed.noSuchTest', { name: quote(name) }),
        remedy: msg('sealed.noSuchTest.remedy', { files: [...files.keys()] }),
      })
    const { file, entry, text, start, end } = found
    const rest = text.slice(0, start).replace(/\s*$/, '') + text.slice(end).replace(/^[ \t]*/, '')
    files.set(file, { ...entry, content: Buffer.from(rest) })
  }
  const changes = names.map((subject) => ({ what: 'dropped' as const, subject, ...decision }))
  seal(job, files, { changes })
}
