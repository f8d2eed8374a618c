import { z } from 'zod'
import { lookSchema, type Look } from '#contract/summary'
import { DamagedFile, readJsonFile, writeJsonFile } from '../../system/json'
import type { ProjectStore } from '../../system/project-store'

const FILE = 'last-look.json'
const fileSchema = z.object({ version: z.literal(1), look: lookSchema })

/** A damaged file counts as no look, which only makes the next summary longer. */
export function readLastLook(store: ProjectStore): Look | null {
  try {
    return readJsonFile(store.file(FILE), fileSchema)?.look ?? null
  } catch (error) {
    if (error instanceof DamagedFile) return null
    throw error
  }
}

export function writeLastLook(store: ProjectStore, look: Look): void {
  writeJsonFile(store.file(FILE), { version: 1, look })
}
