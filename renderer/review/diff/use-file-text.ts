import type { DiffFile } from '#contract/delivery'
import type { Result } from '#contract/requests'
import { request } from '../../bridge/client'
import { useQuery } from '../../ui/use-query'

const MAX_KEPT = 100

export interface FileText extends Result<'diff.file'> {
  /** The versions that it compares. */
  old: string | null
  new: string | null
}

/** The diff of two blobs never changes, so it is cached for files that scroll back into view. */
const kept = new Map<string, FileText>()

export function useFileText(project: string, file: DiffFile) {
  const versions = { old: file.old?.id ?? null, new: file.new?.id ?? null }
  const key = `${versions.old} ${versions.new}`

  async function read(): Promise<FileText> {
    const text = kept.get(key) ?? {
      ...versions,
      ...(await request('diff.file', { project, ...versions })),
    }
    kept.set(key, text)
    for (const oldest of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(oldest)
    return text
  }

  const { answer, problems } = useQuery(read, key)
  return { text: kept.get(key) ?? answer, problems }
}
