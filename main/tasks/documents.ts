import fs from 'node:fs'
import path from 'node:path'
import { unlessMissing } from '../system/files'

/** These are the engine's to keep. An agent that saw them would tick or read the wrong boxes. */
const NOT_DOCUMENTS = ['tasks.md', 'status.yaml', 'checklist-result.md']

/** The documents that a job's agent and its reviewer read. Links are left out: one could point at any file of the user's. */
export function jobDocuments(folder: string, subfolder = ''): string[] {
  const entries =
    unlessMissing(() => fs.readdirSync(path.join(folder, subfolder), { withFileTypes: true })) ?? []
  return entries.flatMap((entry) => {
    const file = path.posix.join(subfolder, entry.name)
    if (entry.name.startsWith('.') || NOT_DOCUMENTS.includes(file)) return []
    if (entry.isDirectory()) return jobDocuments(folder, file)
    return entry.isFile() ? file : []
  })
}
