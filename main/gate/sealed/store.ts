import { createHash } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import type { SealedChange } from '#contract/second-opinions'
import { writeFileAtomic } from '../../system/files'
import type { Job } from '../../tasks/job'
import type { SealedSet } from '../../tasks/state'

export interface SealedFile {
  content: Buffer
  by: SealedSet['files'][number]['by']
}

/** By their paths in the project. */
export type SealedFiles = Map<string, SealedFile>

/** A task's sealed tests. They are plain files outside Git, named by their content, so no version is ever overwritten. */
export function readSealed(job: Job): SealedFiles {
  const { state, sealedFolder } = job.owner
  const entries = (state.sealed.tests?.files ?? []).map(
    ({ path: file, id, by }) =>
      [file, { by, content: fs.readFileSync(path.join(sealedFolder, 'files', id)) }] as const,
  )
  return new Map(entries)
}

/** Makes these the task's sealed tests. `sources` are the user's own copies, which its agent must not read either. */
export function seal(
  job: Job,
  files: SealedFiles,
  { changes, sources = [] }: { changes?: SealedChange[]; sources?: string[] } = {},
): void {
  const { owner } = job
  const before = owner.state.sealed.tests
  const entries = [...files].map(([file, { content, by }]) => {
    const id = digestOf(content)
    writeFileAtomic(path.join(owner.sealedFolder, 'files', id), content, { isPrivate: true })
    return { path: file, id, by }
  })
  const tests = {
    files: entries.sort((a, b) => a.path.localeCompare(b.path)),
    sources: [...new Set([...(before?.sources ?? []), ...sources])],
    opened: before?.opened ?? [],
    isMerged: false,
  }
  owner.dispatch({ type: 'sealed', tests, changes })
}

export function digestOf(content: Buffer | string): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 32)
}

/** Writes files into a checkout, in place of whatever has their paths. */
export function writeInto(folder: string, files: Map<string, { content: Buffer }>): void {
  for (const [file, { content }] of files) {
    const target = path.join(folder, file)
    fs.rmSync(target, { recursive: true, force: true })
    fs.mkdirSync(path.dirname(target), { recursive: true })
    fs.writeFileSync(target, content, {
      mode: content.toString('utf8', 0, 2) === '#!' ? 0o755 : 0o644,
    })
  }
}
